package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.request.Statistic;

/**
 * The statistics of some values. Those that were not asked for keep their empty values.
 *
 * @param lost what rounding dropped from {@code sum}; with it, the order of adding hardly matters
 */
public record Summary(long count, double min, double max, double sum, double lost) {
  public static final Summary EMPTY =
      new Summary(0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, 0);

  public Summary plus(Summary other) {
    double total = sum + other.sum;
    return new Summary(
        count + other.count,
        Math.min(min, other.min),
        Math.max(max, other.max),
        total,
        lost + other.lost + roundingError(sum, other.sum, total));
  }

  /** With no values: an infinity for the extremes, and NaN for the average. */
  public double get(Statistic statistic) {
    return switch (statistic) {
      case COUNT -> (double) count;
      case MIN -> min;
      case MAX -> max;
      case SUM -> Double.isFinite(sum) ? sum + lost : sum;
      case AVG -> get(Statistic.SUM) / (double) count;
    };
  }

  /** Knuth's two-sum: exactly what {@code total} lacks of the true sum. */
  static double roundingError(double left, double right, double total) {
    double rightPart = total - left;
    return (left - (total - rightPart)) + (right - rightPart);
  }
}
