package dev.shardbench.workloads.advise;

import dev.shardbench.reports.run.TotalRatio;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a variant did against its baseline, on some requests.
 *
 * @param fault why it cannot be used; empty if it can
 * @param ranksDifferently whether its hits are only similar
 * @param rough null with a fault
 * @param quoted the same ratio, with the interval to report
 * @param before by request, the baseline's weighted time
 * @param after the same for the variant
 * @param disk over the baseline's
 * @param indexing the same for the time of its last index build; null if that is not known
 */
record Outcome(
    String fault,
    boolean ranksDifferently,
    @Nullable TotalRatio rough,
    @Nullable TotalRatio quoted,
    Map<String, Double> before,
    Map<String, Double> after,
    double disk,
    @Nullable Double indexing) {

  static Outcome failed(String fault) {
    return new Outcome(fault, false, null, null, Map.of(), Map.of(), 1, null);
  }

  Outcome withoutIndexing() {
    return new Outcome(fault, ranksDifferently, rough, quoted, before, after, disk, null);
  }

  /**
   * Whether its ratio is below 1 by more than the margin, and its interval lies below {@code
   * bound}.
   */
  boolean gains(double margin, double bound) {
    return rough != null && rough.ratio() < 1 / (1 + margin) && rough.high() < bound;
  }

  /** In weighted nanoseconds. */
  double saving() {
    return rough == null ? 0 : total(before) * (1 - rough.ratio());
  }

  static double total(Map<String, Double> nanos) {
    return nanos.values().stream().mapToDouble(each -> each).sum();
  }
}
