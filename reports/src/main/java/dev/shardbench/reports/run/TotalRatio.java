package dev.shardbench.reports.run;

/** A variant's total time over its baseline's, and the ends of its interval. */
public record TotalRatio(double ratio, double low, double high) {
  /** On the scale of logarithms. */
  public double halfWidth() {
    return Math.log(high / low) / 2;
  }
}
