package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.measure.AlternatingSchedule;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.measure.MeasurementDurations;
import dev.shardbench.workloads.measure.RequestBenchmark;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.TrafficSchedule;
import dev.shardbench.workloads.measure.TrafficVariant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Works out which cases are timed, and under which schedule. */
final class Schedules {
  private Schedules() {}

  /** Empty if there is nothing to time. {@code requests} hold each request's cases. */
  static Optional<Schedule> of(
      Experiment experiment, List<List<VerifiedCase>> requests, RunOptions options, Clock clock) {
    Random random = new Random(options.seed());
    MeasurementDurations durations = options.durationsFor(experiment);
    Traffic traffic = experiment.traffic();
    List<RequestBenchmark> benchmarks = new ArrayList<>();
    Map<String, List<VerifiedCase>> byVariant = new LinkedHashMap<>();

    for (List<VerifiedCase> all : requests) {
      List<VerifiedCase> timed = all.stream().filter(each -> isWorthTiming(each, all)).toList();
      for (VerifiedCase each : timed) {
        byVariant.computeIfAbsent(each.id().variant(), unused -> new ArrayList<>()).add(each);
      }
      if (!timed.isEmpty()) {
        benchmarks.add(
            new RequestBenchmark(
                timed.stream().map(VerifiedCase::benchmark).toList(),
                timed.get(0).swept(),
                durations,
                clock,
                random));
      }
    }
    if (benchmarks.isEmpty()) {
      return Optional.empty();
    }
    Schedule schedule = new AlternatingSchedule(benchmarks, durations, clock, random);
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
      List<TrafficVariant> variants =
          byVariant.values().stream()
              .filter(cases -> cases.size() == plan.mix().size())
              .map(
                  cases ->
                      new TrafficVariant(
                          cases.stream().map(VerifiedCase::benchmark).toList(),
                          cases.get(0).deployed().writer()))
              .toList();
      schedule =
          new TrafficSchedule(
              variants,
              plan,
              traffic.choosesRate(),
              options.trafficBlock(experiment),
              schedule,
              random);
    }
    return Optional.of(schedule).filter(any -> !any.cases().isEmpty());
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
