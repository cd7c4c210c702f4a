package dev.shardbench.reports.statistics;

import java.util.Arrays;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** The ratio of two sides whose samples are not paired, and whose spreads may differ. */
public final class Welch {
  private Welch() {}

  /** Each side has two positive values or more. The ratio is that of their geometric means. */
  public static RatioInterval interval(double[] variant, double[] baseline, double confidence) {
    SummaryStatistics ours = logs(variant);
    SummaryStatistics theirs = logs(baseline);
    double a = ours.getVariance() / ours.getN();
    double b = theirs.getVariance() / theirs.getN();
    double half = 0;
    if (a + b > 0) {
      double freedom =
          (a + b) * (a + b) / (a * a / (variant.length - 1) + b * b / (baseline.length - 1));
      half = RatioEstimate.student(freedom, confidence) * Math.sqrt(a + b);
    }
    return RatioInterval.around(ours.getMean() - theirs.getMean(), half);
  }

  private static SummaryStatistics logs(double[] values) {
    SummaryStatistics logs = new SummaryStatistics();
    Arrays.stream(values).map(Math::log).forEach(logs::addValue);
    return logs;
  }
}
