package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Planted;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.measure.Race;
import dev.shardbench.workloads.measure.RacePasses;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best layout for an experiment's first variant: it drops those that skew rules out,
 * checks the answers of the rest, races them, and measures the leaders again on fresh loads.
 */
final class Advisor implements Job {
  private static final double RACE_SHARE = 0.6;
  private static final int FINALISTS = 2;

  private final Experiment whole;
  private final List<String> keys;
  private final List<Integer> shards;
  private final RunOptions options;
  private final StoppingRule rule;
  private final Variant current;
  private final Map<String, String> outcomes = new HashMap<>();
  private ExperimentSession session;

  Advisor(
      Experiment whole,
      List<String> keys,
      List<Integer> shards,
      RunOptions options,
      StoppingRule rule) {
    Variant first = whole.variants().get(0);
    if (whole.data().isEmpty() || !first.target().supports(SearchOperation.INSTANCE)) {
      throw new ExperimentException(
          whole.name()
              + ": advise loads each layout, so it needs 'data', and a first variant on a server or the engine");
    }
    if (whole.point() != null
        || whole.traffic() != null
        || whole.requestsOf(first).stream().anyMatch(Request::writes)) {
      throw new ExperimentException(
          whole.name()
              + ": advise times searches from one client. Take out 'sweep', 'load', 'writes' and 'ingest'");
    }
    this.whole = whole;
    this.keys = keys.stream().distinct().toList();
    this.shards = shards.stream().distinct().toList();
    this.options = options;
    this.rule = rule;
    boolean taken =
        first.name().matches(".*-\\d+")
            && Stream.concat(keys.stream(), Stream.of("unrouted"))
                .anyMatch(key -> first.name().startsWith(key + "-"));
    current = first.as(first.name() + (taken ? " (as written)" : ""), List.of());
    session = new ExperimentSession(experimentOf(List.of()), options, rule);
  }

  /** The current variant and these candidates, on its requests, all of which have weights. */
  private Experiment experimentOf(List<Variant> candidates) {
    Variant first = whole.variants().get(0);
    List<Request> requests = new ArrayList<>();
    for (Request request : whole.requestsOf(first)) {
      Map<String, Call> calls = new LinkedHashMap<>(Map.of(current.name(), request.callOf(first)));
      candidates.forEach(each -> calls.put(each.name(), request.callOf(first).withRouting(null)));
      requests.add(
          new Request(
              request.name(),
              request.place(),
              calls,
              request.parameters(),
              request.rules(),
              request.margin(),
              requireNonNullElse(request.weight(), 1.0)));
    }
    return whole.with(
        Stream.concat(Stream.of(current), candidates.stream()).toList(),
        whole.parameters(),
        requests,
        List.of());
  }

  @Override
  public ExperimentRun run(Resources resources, Instant started, Clock clock) {
    RequestResolver resolver =
        new RequestResolver(experimentOf(List.of()), resources, options.seed(), started);
    List<CandidateLayouts.Candidate> candidates =
        new CandidateLayouts(current, resolver.planOf(current)).all(keys, shards);
    List<Variant> tried =
        candidates.stream()
            .filter(each -> each.flaw() == null)
            .map(CandidateLayouts.Candidate::variant)
            .toList();
    if (tried.isEmpty()) {
      throw new ExperimentException(
          candidates.stream()
              .map(each -> each.variant().name() + ": " + each.flaw())
              .collect(Collectors.joining("\n", "No layout is left to try.\n", "")));
    }
    Experiment all = experimentOf(tried);
    session = new ExperimentSession(all, options, rule);
    session.prepare(resources, started, clock);
    List<List<VerifiedCase>> verified = session.requests();
    long start = clock.nanos();
    Race race = race(all, verified, clock, resources.progress());
    verified.stream().flatMap(List::stream).forEach(this::noteFault);
    List<Variant> finalists = finalists(tried, race);
    List<Advice.Layout> layouts = layouts(candidates, verified, race, finalists);

    resources.progress().step("Measuring the leaders again, on fresh loads");
    Duration budget = options.budgetFor(whole);
    Duration left =
        Collections.max(
            List.of(budget.minusNanos(clock.nanos() - start), share(budget, 1 - RACE_SHARE)));
    Experiment last = experimentOf(finalists);
    session =
        new ExperimentSession(
            last.with(
                last.variants().stream()
                    .map(each -> each.with(new Planted(0, true, Map.of(), null)))
                    .toList(),
                last.parameters(),
                last.requests(),
                List.of()),
            options.withBudget(Duration.ofSeconds(Math.max(1, left.toSeconds()))),
            rule.keepingVariantsTogether());
    ExperimentRun run = session.run(resources, started, clock);
    return run.with(new Advice(layouts, limits(run, race)));
  }

  private static Duration share(Duration whole, double share) {
    return Duration.ofNanos((long) (share * whole.toNanos()));
  }

  private Race race(
      Experiment all, List<List<VerifiedCase>> verified, Clock clock, Progress progress) {
    verified.stream().flatMap(List::stream).forEach(this::noteFault);
    Race race =
        new Race(
            all.variants().stream()
                .map(Variant::name)
                .filter(name -> !outcomes.containsKey(name))
                .toList());
    Samples samples = new Samples();
    // The options of a gate skip the blocks that measure processor time, which the race does not
    // use.
    Schedule schedule = Schedules.of(all, verified, options.forGate(), clock).orElse(null);
    if (schedule != null && !race.isSettled()) {
      try (Sampler sampler = new Sampler(schedule, samples, clock, progress)) {
        Map<String, Double> weights =
            all.requests().stream()
                .collect(Collectors.toMap(Request::name, each -> requireNonNull(each.weight())));
        new RacePasses(sampler, samples, weights, clock, progress)
            .run(
                race,
                options.quick() ? Duration.ZERO : share(options.budgetFor(whole), RACE_SHARE));
      }
    }
    return race;
  }

  private void noteFault(VerifiedCase one) {
    if (one.benchmark().problem() != null && !one.findsNothing()) {
      outcomes.putIfAbsent(one.id().variant(), "out: " + one.id().request() + " failed");
    } else if (one.answers().values().stream()
        .anyMatch(check -> check.status() == AnswerCheck.Status.DIFFERENT)) {
      outcomes.putIfAbsent(
          one.id().variant(), "out: its answers to " + one.id().request() + " differ");
    }
  }

  /** The leaders. If no candidate is valid, the first goes on, so that the report shows why. */
  private List<Variant> finalists(List<Variant> tried, Race race) {
    List<Variant> ranked =
        tried.stream()
            .filter(each -> !outcomes.containsKey(each.name()))
            .sorted(
                Comparator.comparing((Variant each) -> !race.survivors().contains(each.name()))
                    .thenComparingDouble(each -> race.behind(each.name()).orElse(1.0)))
            .toList();
    long surviving = ranked.stream().filter(each -> race.survivors().contains(each.name())).count();
    return (ranked.isEmpty() ? tried : ranked)
        .stream().limit(Math.max(1, Math.min(FINALISTS, surviving))).toList();
  }

  private List<Advice.Layout> layouts(
      List<CandidateLayouts.Candidate> candidates,
      List<List<VerifiedCase>> verified,
      Race race,
      List<Variant> finalists) {
    List<Advice.Layout> layouts = new ArrayList<>();
    layouts.add(
        new Advice.Layout(
            current.name(),
            null,
            null,
            race.loads(current.name()),
            race.behind(current.name()).orElse(null),
            "the baseline",
            Map.of(),
            List.of()));
    for (CandidateLayouts.Candidate each : candidates) {
      String name = each.variant().name();
      String outcome =
          each.flaw() != null
              ? "not tried: " + each.flaw()
              : outcomes.getOrDefault(
                  name,
                  finalists.contains(each.variant())
                      ? "measured again"
                      : race.survivors().contains(name) ? "not ruled out" : "out: slower");
      List<String> routed =
          verified.stream()
              .flatMap(List::stream)
              .filter(
                  one ->
                      one.id().variant().equals(name)
                          && one.swept().all().stream()
                              .anyMatch(
                                  value ->
                                      one.benchmark()
                                          .call(value.position())
                                          .options()
                                          .containsKey(Call.ROUTING)))
              .map(one -> one.id().request())
              .toList();
      layouts.add(
          new Advice.Layout(
              name,
              each.key(),
              each.skew(),
              race.loads(name),
              race.behind(name).orElse(null),
              outcome,
              each.definition(),
              routed));
    }
    layouts.sort(
        Comparator.comparing(
            Advice.Layout::behind, Comparator.nullsLast(Comparator.naturalOrder())));
    return layouts;
  }

  private List<String> limits(ExperimentRun run, Race race) {
    VariantRun measured = run.variants().get(0);
    String nodes = measured.conditions().getOrDefault("nodes", "1");
    String where =
        measured.conditions().containsKey("address")
            ? "the cluster at hand"
            : (nodes.startsWith("1,") || nodes.equals("1")
                    ? "one node"
                    : "nodes that share one machine")
                + " with "
                + Runtime.getRuntime().availableProcessors()
                + " processors";
    return Stream.of(
            race.isSettled()
                ? ""
                : "The race ended before it was settled, so a layout that is not ruled out may be over 5% better. Run it in full, or raise the budget.",
            String.format(
                Locale.ROOT,
                "This was one client on %s, and %,d documents. Few processors and little data favour few shards.",
                where,
                run.data().stream().mapToLong(DataSummary::documents).sum()),
            "It could not see more nodes working at once, many clients, indexing, recovery and rebalancing, or how shards and keys will grow.")
        .filter(line -> !line.isEmpty())
        .toList();
  }

  @Override
  public ExperimentRun record(@Nullable Failure failure) {
    return session.record(failure);
  }

  @Override
  public boolean isDeployed() {
    return session.isDeployed();
  }
}
