package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.measure.AlternatingSchedule;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.measure.RequestBenchmark;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.TrafficSchedule;
import dev.shardbench.workloads.targets.Server;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** Works out which cases a stage times, under which schedule, and which servers it restarts. */
record StagePlan(Schedule schedule, Set<Server> restarted) {
  /** Empty if there is nothing to time. {@code requests} hold each request's cases. */
  static Optional<StagePlan> of(
      Experiment experiment,
      List<List<VerifiedCase>> requests,
      Predicate<CaseId> chosen,
      RunOptions options,
      Clock clock,
      Random random) {
    Traffic traffic = experiment.traffic();
    List<RequestBenchmark> benchmarks = new ArrayList<>();
    Map<String, List<BenchmarkCase>> byVariant = new LinkedHashMap<>();
    Set<Server> restarted = new LinkedHashSet<>();
    for (List<VerifiedCase> all : requests) {
      List<VerifiedCase> timed =
          all.stream()
              .filter(
                  each -> isWorthTiming(each, all) && (traffic != null || chosen.test(each.id())))
              .toList();
      for (VerifiedCase each : timed) {
        byVariant
            .computeIfAbsent(each.id().variant(), unused -> new ArrayList<>())
            .add(each.benchmark());
        timed.stream()
            .filter(each::hasBaseline)
            .forEach(baseline -> restarted.addAll(each.serversToRestart(baseline)));
      }
      if (!timed.isEmpty()) {
        benchmarks.add(
            new RequestBenchmark(
                timed.stream().map(VerifiedCase::benchmark).toList(),
                !timed.get(0).request().parameters().isEmpty(),
                options.durations(),
                clock,
                random));
      }
    }
    if (benchmarks.isEmpty()) {
      return Optional.empty();
    }
    Schedule schedule = new AlternatingSchedule(benchmarks, options.durations(), clock, random);
    if (traffic != null) {
      TrafficPlan plan =
          traffic
              .of(
                  requests.stream()
                      .map(all -> all.get(0))
                      .filter(first -> !first.findsNothing())
                      .map(VerifiedCase::request)
                      .toList())
              .plan();
      // Skip variants that lack a request: their mix would be cheaper than the others'.
      List<List<BenchmarkCase>> variants =
          byVariant.values().stream().filter(cases -> cases.size() == plan.mix().size()).toList();
      schedule =
          new TrafficSchedule(variants, plan, options.trafficBlock(traffic), schedule, random);
    }
    return Optional.of(new StagePlan(schedule, restarted));
  }

  /** It has answered, and not all of its comparisons are invalid. */
  private static boolean isWorthTiming(VerifiedCase one, List<VerifiedCase> all) {
    List<AnswerCheck> checks = new ArrayList<>(one.answers().values());
    all.forEach(
        other ->
            Optional.ofNullable(other.answers().get(one.id().variant())).ifPresent(checks::add));
    return one.benchmark().problem() == null
        && (checks.isEmpty()
            || checks.stream().anyMatch(check -> check.status() != AnswerCheck.Status.DIFFERENT));
  }
}
