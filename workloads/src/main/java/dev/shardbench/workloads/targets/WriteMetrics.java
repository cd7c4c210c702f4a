package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.Metric;

/** What is measured of writes, beside the metrics that the reports know by name. */
public final class WriteMetrics {
  public static final Metric CPU_FOR_A_DOCUMENT =
      Metric.CPU.withLabel("CPU time for each document").withUse(Metric.Use.COMPARED);
  public static final Metric ACKNOWLEDGED = shown("acknowledged", "time until acknowledged");
  public static final Metric MERGES = shown("merge_time", "time in merges");
  public static final Metric REFRESHES = shown("refresh_time", "time in refreshes");
  public static final Metric DRIVER_CPU =
      shown("driver_cpu", "Shardbench's own CPU time for each document");
  public static final Metric VISIBILITY =
      new Metric(
          "visibility",
          "time until a write is visible",
          Metric.Unit.NANOSECONDS,
          Metric.Use.SECONDARY,
          true);

  private WriteMetrics() {}

  private static Metric shown(String name, String label) {
    return new Metric(name, label, Metric.Unit.NANOSECONDS, Metric.Use.SHOWN);
  }
}
