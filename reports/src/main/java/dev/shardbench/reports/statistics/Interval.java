package dev.shardbench.reports.statistics;

/** A ratio and the ends of its confidence interval. All three are finite and above zero. */
public record Interval(double ratio, double low, double high) {
  /** Two samples among many comparisons can give an interval wider than a double holds. */
  private static final double WIDEST = Math.log(1e12);

  static Interval around(double logRatio, double halfWidth) {
    double half = Math.min(halfWidth, WIDEST);
    return new Interval(Math.exp(logRatio), Math.exp(logRatio - half), Math.exp(logRatio + half));
  }
}
