package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.request.Statistic;

/**
 * The statistics of some values. Those that were not asked for keep their empty values.
 *
 * @param compensation the rounding error of {@code sum}, for compensated summation
 */
public record MetricStats(long count, double min, double max, double sum, double compensation) {
  public static final MetricStats EMPTY =
      new MetricStats(0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, 0);

  public MetricStats plus(MetricStats other) {
    double total = sum + other.sum;
    return new MetricStats(
        count + other.count,
        Math.min(min, other.min),
        Math.max(max, other.max),
        total,
        compensation + other.compensation + roundingError(sum, other.sum, total));
  }

  /** With no values: an infinity for the extremes, and NaN for the average. */
  public double get(Statistic statistic) {
    return switch (statistic) {
      case COUNT -> (double) count;
      case MIN -> min;
      case MAX -> max;
      case SUM -> Double.isFinite(sum) ? sum + compensation : sum;
      case AVG -> get(Statistic.SUM) / (double) count;
    };
  }

  /** Knuth's two-sum: exactly what {@code total} lacks of the true sum. */
  public static double roundingError(double left, double right, double total) {
    double rightPart = total - left;
    return (left - (total - rightPart)) + (right - rightPart);
  }
}
