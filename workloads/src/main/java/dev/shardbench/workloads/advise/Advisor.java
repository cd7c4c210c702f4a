package dev.shardbench.workloads.advise;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.JudgedTimes;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.workloads.advise.CandidateLayouts.Candidate;
import dev.shardbench.workloads.advise.rules.Rule;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.stopping.StoppingRule;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.run.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the changes that make an experiment's first variant faster. It times that variant, tries
 * rewrites, mappings, settings and layouts in turn, and confirms what it chose on fresh samples.
 */
public final class Advisor implements Runner.Procedure {
  /**
   * Of the budget, for the passes over layouts, where there is nothing else to try and where there
   * is.
   */
  private static final double LAYOUTS_ALONE = 0.6;

  private static final double LAYOUTS_AMONG_OTHERS = 0.15;

  /** Of the budget that would grow a sample for one build of each variant. */
  private static final double GROWING_FOR_REWRITES = 0.35;

  private static final double GROWING_FOR_MANY_BUILDS = 0.175;

  private final Set<Rule.Kind> kinds;
  private final List<String> keys;
  private final List<Integer> shards;
  private final StoppingRule rule;
  private final Function<RunRecord, JudgedTimes> judge;
  private final Map<String, AdvisedFiles> files = new HashMap<>();

  /** With no keys or no shard counts, it finds its own. */
  public Advisor(
      Set<Rule.Kind> kinds,
      List<String> keys,
      List<Integer> shards,
      StoppingRule rule,
      Function<RunRecord, JudgedTimes> judge) {
    this.kinds = kinds;
    this.judge = judge;
    this.keys = keys.stream().distinct().toList();
    this.shards = shards.stream().distinct().toList();
    this.rule = rule;
  }

  /**
   * The experiment with only its first variant, and a weight for each request. Throws if it cannot
   * be advised on.
   */
  public Experiment today(Experiment whole) {
    Variant first = whole.variants().get(0);
    if (whole.data().isEmpty() || !first.target().supports(SearchOperation.INSTANCE)) {
      throw new ExperimentException(
          whole.name()
              + ": advise builds its own indices, so it needs 'data', and a first variant on a server or the engine");
    }
    for (DataEntry entry : first.ownData().entries(whole.data()).values()) {
      if (entry.isCopy()) {
        throw new ExperimentException(
            entry.place()
                + ": advise reads the documents, and with 'copy_of' they stay on their cluster. Give it a sample as 'file'");
      }
    }
    // Its name must not be one that a candidate may get.
    boolean taken = first.name().matches(".+-\\d+|" + Confirmation.ADVISED);
    Variant current = first.as(first.name() + (taken ? " (as written)" : ""), List.of());
    List<Request> requests = new ArrayList<>();
    for (Request request : whole.requestsOf(first)) {
      Map<String, Call> calls = Map.of(current.name(), request.callOf(first));
      requests.add(request.with(calls, request.parameters()).weighted());
    }
    Experiment own = whole.with(List.of(current), whole.parameters(), requests, List.of());
    if (whole.point() != null || !own.isInPlainRounds()) {
      throw new ExperimentException(
          whole.name()
              + ": advise times searches from one client. Take out 'sweep', 'load', 'writes' and 'ingest'");
    }
    return own;
  }

  /** The experiment is one that {@link #today} gave. */
  @Override
  public void run(Experiment today, Session session) {
    Setups setups = new Setups(today, session);
    new CandidateLayouts(setups.with(List.of()), setups.plan()).requireFields(keys);
    Trials trials = new Trials(session, setups, judge);
    AdviceRecorder recorder = new AdviceRecorder(setups);
    session.chooseSizes(
        today,
        trials.budget(
            kinds.equals(Set.of(Rule.Kind.REWRITES))
                ? GROWING_FOR_REWRITES
                : GROWING_FOR_MANY_BUILDS));
    Results survey = trials.survey();
    Selection selection =
        new Selection(trials, kinds, recorder, survey.times().nanos(setups.name()));
    Confirmation confirmation = new Confirmation(trials, rule, recorder);
    if (kinds.equals(Set.of(Rule.Kind.LAYOUTS))) {
      List<Candidate> candidates = layouts(setups, selection, survey.run());
      if (!keys.isEmpty() && candidates.stream().noneMatch(each -> each.flaw().isEmpty())) {
        throw new ExperimentException(
            candidates.stream()
                .map(each -> each.name() + ": " + each.flaw())
                .collect(Collectors.joining("\n", "No layout is left to try.\n", "")));
      }
      List<Candidate> leaders =
          new LayoutSearch(trials, List.of(), candidates).run(LAYOUTS_ALONE, recorder);
      if (!leaders.isEmpty()) {
        confirmation.ofLayouts(leaders, 1 - LAYOUTS_ALONE);
        leaders.forEach(
            each -> files.put(each.name(), new AdvisedFiles(setups, List.of(each.change()))));
        return;
      }
    } else {
      selection.chooseRewritesAndIndices();
      if (kinds.contains(Rule.Kind.LAYOUTS)) {
        new LayoutSearch(trials, selection.chosen(), layouts(setups, selection, survey.run()))
            .run(LAYOUTS_AMONG_OTHERS, recorder).stream()
                .findFirst()
                .ifPresent(
                    best ->
                        selection.consider(
                            best.change(),
                            trials
                                .results()
                                .outcome(best.name(), setups.name(), setups.requests())));
      }
      selection.listOffers();
    }
    files.put(Confirmation.ADVISED, new AdvisedFiles(setups, confirmation.of(selection.chosen())));
  }

  /**
   * Those that were asked for are all tried. Of its own, only as many as there is time to build.
   */
  private List<Candidate> layouts(Setups setups, Selection selection, ExperimentRun run) {
    CandidateLayouts layouts = new CandidateLayouts(setups.with(selection.chosen()), setups.plan());
    List<String> by = keys.isEmpty() ? layouts.keys(selection::share) : keys;
    if (!shards.isEmpty()) {
      return layouts.all(by, shards, shards);
    }
    VariantRun today = run.variants().get(0);
    double growth =
        run.fullSize() == null
            ? 1
            : (double) run.fullSize().documents() / run.fullSize().measured();
    IndexLayout largest =
        Collections.max(today.indices(), Comparator.comparingLong(IndexLayout::bytes));
    List<Integer> unrouted =
        CandidateLayouts.unroutedShards(
            growth * largest.shards().stream().mapToDouble(ShardLayout::documents).sum(),
            growth * (double) largest.bytes(),
            Runtime.getRuntime().availableProcessors()
                * (today.host().kind() == Host.Kind.EXISTING
                    ? Math.max(1, today.host().nodes())
                    : 1));
    List<Candidate> all =
        new ArrayList<>(layouts.all(by, unrouted, layouts.routedShards(unrouted)));
    all.replaceAll(
        each ->
            !each.flaw().isEmpty() || !keys.isEmpty() || selection.takeBuilds(1) == 1
                ? each
                : new Candidate(
                    each.name(),
                    each.change(),
                    each.key(),
                    each.skew(),
                    "the budget has no time for another index build"));
    return all;
  }

  /** Those that describe this variant of the finished run; empty for today's. */
  public Optional<AdvisedFiles> filesOf(String variant) {
    return Optional.ofNullable(files.get(variant));
  }
}
