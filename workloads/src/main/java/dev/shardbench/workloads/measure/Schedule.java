package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.workloads.targets.Timing;
import java.util.Map;
import java.util.function.Consumer;

/** Decides which calls are made when. Only one variant runs at a time. */
public interface Schedule {
  /** What a round saw of one case. {@code values} are by metric. */
  record Observation(CaseId id, Timing timing, Map<String, Double> values, Saturation saturation) {}

  /** Warms up the servers. Nothing is recorded. */
  void warmUp();

  /** Times each case once, and hands on each observation as soon as it is made. */
  void round(Consumer<Observation> observations);
}
