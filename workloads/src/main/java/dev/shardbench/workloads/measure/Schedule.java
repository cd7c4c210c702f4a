package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.targets.Timing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Decides which calls are made when. Only one variant runs at a time. */
public interface Schedule {
  /** What a round saw of one case. {@code values} are by metric. */
  record Observation(CaseId id, Timing timing, Map<String, Double> values, Saturation saturation) {}

  /** All that it can time. */
  List<BenchmarkCase> cases();

  /** The cases that a round of these would time: more, if they cannot be taken apart. */
  default Set<BenchmarkCase> timedWith(Set<BenchmarkCase> chosen) {
    return chosen;
  }

  /** The traffic that it offers, with any rate that it chose. */
  default Optional<TrafficPlan> traffic() {
    return Optional.empty();
  }

  /** Nothing is recorded. */
  void warmUp(Set<BenchmarkCase> cases);

  /** Once, before the rounds: finds the parameter values that behave differently. */
  default void sweep(Samples samples) {}

  /** Times each of these cases once, and hands on each observation as soon as it is made. */
  void round(Set<BenchmarkCase> cases, Consumer<Observation> observations);
}
