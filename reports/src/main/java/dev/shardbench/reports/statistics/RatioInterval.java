package dev.shardbench.reports.statistics;

/**
 * A ratio and the ends of its confidence interval. All three are finite and, but for an error
 * rate's, above zero.
 */
public record RatioInterval(double ratio, double low, double high) {
  /** Two samples among many comparisons can give an interval wider than a double holds. */
  private static final double MAX_HALF_WIDTH = Math.log(1e12);

  /** Half its width, on the scale of logarithms. */
  public double halfWidth() {
    return Math.log(high / low) / 2;
  }

  public boolean holds(double value) {
    return low <= value && value <= high;
  }

  public RatioInterval inverse() {
    return new RatioInterval(1 / ratio, 1 / high, 1 / low);
  }

  public RatioInterval times(double factor) {
    return new RatioInterval(factor * ratio, factor * low, factor * high);
  }

  public static RatioInterval around(double logRatio, double halfWidth) {
    double half = Math.min(halfWidth, MAX_HALF_WIDTH);
    return new RatioInterval(
        Math.exp(logRatio), Math.exp(logRatio - half), Math.exp(logRatio + half));
  }
}
