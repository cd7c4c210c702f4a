package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.PlannedCalls;
import dev.shardbench.workloads.targets.Target;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** How a request's calls are made and measured. Requests with equal workloads share a schedule. */
public interface Workload {
  /**
   * One request's variants that are worth timing.
   *
   * @param values those that were checked
   */
  record Cases(List<BenchmarkCase> variants, ValueShares values) {}

  /** All of a variant's calls taken together. */
  record Mix(WorkloadRun record, Probes probes) {}

  /**
   * What a dry run knows of one request on one variant.
   *
   * @param kind its method and path
   * @param checks a line for each kind of call that checks its answers
   * @param warmUp its part of the calls that warm up one at a time
   * @param valuesTime for timing each checked value
   */
  record Forecast(
      String request,
      String kind,
      List<String> checks,
      Durations durations,
      int rounds,
      Duration warmUp,
      Duration valuesTime) {
    /** Calls are timed for a fixed while, so their number is given for a call of this length. */
    public static final Duration ASSUMED_CALL = Duration.ofMillis(10);

    /** The checks, and then these clauses on the call. */
    public List<String> lines(String... clauses) {
      return Stream.concat(checks.stream(), Stream.of(clauses).map(clause -> kind + ": " + clause))
          .toList();
    }

    public static String calls(Duration busy) {
      return String.format(
          Locale.ROOT,
          "about %,d if each takes %d ms",
          busy.dividedBy(ASSUMED_CALL),
          ASSUMED_CALL.toMillis());
    }
  }

  WorkloadRun record();

  Probes probes();

  /** Empty where the requests are timed apart. */
  default Optional<Mix> mix(List<String> requests) {
    return Optional.empty();
  }

  /** Nothing is sent yet. */
  Schedule schedule(List<Cases> requests, Durations durations, Clock clock, Random random);

  /** For a dry run: a line for each kind of call that it sends. */
  List<String> describe(Forecast forecast);

  /** For a dry run: about what one variant's calls of this request add to a round. */
  default Duration timeInRound(String request, Durations durations) {
    return durations.block();
  }

  /** For the report, on each variant that runs it. */
  default Map<String, String> conditions() {
    return Map.of();
  }

  /** The same for what each variant's call defines in its own way. */
  default Map<String, String> definitions(String request, Call call) {
    return Map.of();
  }

  /** Adds the call to those that a variant is deployed for. */
  default PlannedCalls addTo(PlannedCalls calls, Call call) {
    return calls.withRead(call);
  }

  /** Throws an exception with no place if the target cannot run the call. */
  default void check(Target target, DeploymentPlan plan, Call call) {
    target.check(plan, call);
  }

  default Driver driver(Deployment deployment, Call call) {
    return deployment.driver(call);
  }

  /** What the call reads. */
  default LoadedData data(Deployment deployment, Call call) {
    return deployment.data(call);
  }

  /** Why the answers of two variants say nothing of each other, if that is so. */
  default Optional<String> whyNotCompared(
      Call call, DeploymentPlan plan, Call otherCall, DeploymentPlan otherPlan) {
    return Optional.empty();
  }
}
