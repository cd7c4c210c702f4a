package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * A known change that does not fail a gate. A null request or variant matches any.
 *
 * @param upTo the largest time ratio accepted; null accepts a workload that only one side has
 */
public record Acceptance(
    String experiment,
    @Nullable String request,
    @Nullable String variant,
    @Nullable Double upTo,
    String reason) {
  public boolean covers(CaseName workload) {
    return experiment.equals(workload.experiment())
        && (request == null || request.equals(workload.request()))
        && (variant == null || variant.equals(workload.variant()));
  }
}
