package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * One request on one variant: what a gate passes or fails.
 *
 * @param point the sweep's value
 */
public record Workload(String experiment, @Nullable String point, String request, String variant) {
  public static Workload of(
      String experiment, @Nullable SweepPoint point, String request, String variant) {
    return new Workload(
        experiment, point == null ? null : point.value().asText(), request, variant);
  }
}
