package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * One request on one variant: what a gate passes or fails.
 *
 * @param point the sweep's value
 */
public record CaseName(String experiment, @Nullable String point, String request, String variant) {
  public static CaseName of(
      String experiment, @Nullable SweepPoint point, String request, String variant) {
    return new CaseName(
        experiment, point == null ? null : point.value().asText(), request, variant);
  }
}
