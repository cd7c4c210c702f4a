package dev.shardbench.workloads.advise;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.TotalRatio;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.stopping.StoppingRule;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.run.RunContext;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.run.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the best layout for an experiment's first variant: it drops those that skew rules out,
 * checks the answers of the rest, eliminates the slower ones, and measures the leaders again on
 * fresh indices.
 */
public final class Advisor implements Runner.Procedure {
  private static final double ELIMINATION_SHARE = 0.6;
  private static final int ROUNDS_IN_A_PASS = 4;
  private static final int FINALISTS = 2;

  private final List<String> keys;
  private final List<Integer> shards;
  private final StoppingRule rule;
  private final Function<RunRecord, List<TotalRatio>> judge;

  /** Why each layout that was found wanting is out. */
  private final Map<String, String> faults = new HashMap<>();

  public Advisor(
      List<String> keys,
      List<Integer> shards,
      StoppingRule rule,
      Function<RunRecord, List<TotalRatio>> judge) {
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
              + ": advise loads each layout, so it needs 'data', and a first variant on a server or the engine");
    }
    for (DataEntry entry : first.ownData().entries(whole.data()).values()) {
      if (entry.isCopy()) {
        throw new ExperimentException(
            entry.place()
                + ": advise reads the documents, and with 'copy_of' they stay on their cluster. Give it a sample as 'file'");
      }
    }
    String key = first.name().replaceFirst("-\\d+$", "");
    boolean taken = !key.equals(first.name()) && (keys.contains(key) || key.equals("unrouted"));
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
    Variant current = today.variants().get(0);
    List<CandidateLayouts.Candidate> candidates =
        new CandidateLayouts(current, session.planOf(today, current)).all(keys, shards);
    Experiment all = today;
    for (CandidateLayouts.Candidate each : candidates) {
      all =
          each.flaw() == null
              ? all.plus(each.variant(), current, call -> call.withRouting(null))
              : all;
    }
    List<String> tried = all.variants().stream().skip(1).map(Variant::name).toList();
    if (tried.isEmpty()) {
      throw new ExperimentException(
          candidates.stream()
              .map(each -> each.variant().name() + ": " + each.flaw())
              .collect(Collectors.joining("\n", "No layout is left to try.\n", "")));
    }
    RunContext context = session.context();
    long budget = context.options().budgetFor(today).toNanos();
    long share = (long) (ELIMINATION_SHARE * budget);
    // The last step times each checked value on its few layouts, and must have time left for
    // rounds.
    long forValues = (budget - share) / (FINALISTS + 1) * all.variants().size();
    session.setBudget(Duration.ofNanos(Math.min(budget, forValues)));
    session.add(all);
    Map<String, List<String>> routed =
        tried.stream().collect(Collectors.toMap(name -> name, session::routedRequests));
    long start = context.clock().nanos();
    Elimination elimination =
        eliminate(session, tried, start + (context.options().quick() ? 0 : share));
    List<String> finalists = finalists(tried, elimination);
    session.drop(tried.stream().filter(name -> !finalists.contains(name)).toList());

    context.progress().step("Measuring the leaders again, on fresh indices");
    Duration left = Duration.ofNanos(budget - Math.min(context.clock().nanos() - start, share));
    session.setBudget(Duration.ofSeconds(Math.max(1, left.toSeconds())));
    session.clear();
    session.reload();
    session.measure(rule.keepingVariantsTogether());
    session.explain();
    AdviceRecorder recorder = new AdviceRecorder(elimination, finalists, faults, routed);
    session.advise(recorder.record(candidates, session.record(null)));
  }

  /**
   * One pass is always made, and none is begun that would not end in time. Today's layout is timed
   * to the end.
   */
  private Elimination eliminate(Session session, List<String> tried, long end) {
    Elimination elimination = new Elimination(List.copyOf(times(session).keySet()));
    session.clearForTimesAlone();
    Clock clock = session.context().clock();
    for (int pass = 1; !elimination.isSettled(); pass++) {
      long start = clock.nanos();
      int before = elimination.survivors().size();
      List<String> out = new ArrayList<>(tried);
      out.removeAll(elimination.survivors());
      out.removeAll(finalists(tried, elimination));
      session.drop(out);
      session.context().progress().step("Pass " + pass + " over " + before + " layouts");
      if (pass > 1) {
        session.reload();
      }
      Duration round = session.measure(ROUNDS_IN_A_PASS);
      addPass(elimination, session);
      // The first pass has the long warm-up, and no index build.
      long whole =
          pass == 1
              ? round.multipliedBy(ROUNDS_IN_A_PASS).plus(session.reloadTime()).toNanos()
              : clock.nanos() - start;
      if (clock.nanos() + whole * elimination.survivors().size() / before > end) {
        break;
      }
    }
    return elimination;
  }

  /**
   * With a full size, each layout's times are moved to its projected ratio, and its interval stays
   * a doubt.
   */
  private void addPass(Elimination elimination, Session session) {
    Map<String, double[]> times = times(session);
    Map<String, Double> doubts = new HashMap<>();
    ExperimentRun run = session.record(null);
    if (run.fullSize() != null) {
      RunRecord record =
          Runner.record(
              session.context().options(), session.context().started(), List.of(run), List.of());
      for (TotalRatio each : judge.apply(record)) {
        double[] own = times.get(each.variant());
        double[] today = times.get(each.baseline());
        doubts.put(each.variant(), each.halfWidth());
        if (Double.isFinite(each.ratio()) && own != null && today != null) {
          double factor = each.ratio() * Arrays.stream(today).sum() / Arrays.stream(own).sum();
          Arrays.setAll(own, round -> factor * own[round]);
        }
      }
    }
    elimination.add(times, doubts);
  }

  /**
   * Each layout's total time in each round of the last pass. One with a fault has none, and is
   * noted.
   */
  private Map<String, double[]> times(Session session) {
    Map<String, double[]> totals = new LinkedHashMap<>();
    List<RequestRun> requests = session.record(null).requests();
    // With no evidence at all the search still ends, and the decision recommends nothing.
    boolean anyEvidence = requests.stream().anyMatch(Advisor::isEvidence);
    for (RequestRun request : requests) {
      double weight = anyEvidence && !isEvidence(request) ? 0 : request.weightOrOne();
      for (Measurement each : request.measurements()) {
        if (each.problem() != null && each.problem().kind() != Problem.Kind.EMPTY) {
          faults.putIfAbsent(each.variant(), "out: " + request.name() + " failed");
        } else if (each.answers().values().stream()
            .anyMatch(check -> check.status() == AnswerCheck.Status.DIFFERENT)) {
          faults.putIfAbsent(each.variant(), "out: its answers to " + request.name() + " differ");
        }
        double[] own = totals.computeIfAbsent(each.variant(), any -> new double[ROUNDS_IN_A_PASS]);
        int first = each.samples().size() - own.length;
        for (int i = 0; i < own.length && first >= 0; i++) {
          own[i] += weight * each.samples().get(first + i).value(Metric.TIME);
        }
      }
    }
    totals.keySet().removeAll(faults.keySet());
    return totals;
  }

  /** By what today's layout finds. */
  private static boolean isEvidence(RequestRun request) {
    Measurement today = request.measurements().get(0);
    return today.problem() == null && !request.isTooEmpty(today);
  }

  /**
   * The leaders. If none survives, the best of the others goes on, so that the report shows why.
   */
  private List<String> finalists(List<String> tried, Elimination elimination) {
    List<String> surviving =
        elimination.survivors().stream().filter(tried::contains).limit(FINALISTS).toList();
    Comparator<String> bestFirst =
        Comparator.<String, Boolean>comparing(faults::containsKey)
            .thenComparing(name -> -elimination.builds(name))
            .thenComparing(name -> elimination.behind(name).orElse(1.0));
    return surviving.isEmpty() ? List.of(Collections.min(tried, bestFirst)) : surviving;
  }
}
