package dev.shardbench.reports.statistics;

import java.util.Collection;
import java.util.OptionalInt;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Two or more independent samples of ln(variant / baseline). */
public record LogRatios(int count, double mean, double deviation) {
  private static final double FALSE_ALARM_RATE = 0.05;
  private static final int MAX_SAMPLES = 10_000;

  public LogRatios {
    if (count < 2) {
      throw new IllegalArgumentException("an interval needs two samples, not " + count);
    }
  }

  public static LogRatios of(Collection<Double> samples) {
    SummaryStatistics summary = new SummaryStatistics();
    samples.forEach(summary::addValue);
    return new LogRatios(samples.size(), summary.getMean(), summary.getStandardDeviation());
  }

  /** The confidence level per interval that gives 95% over all comparisons (Bonferroni). */
  public static double confidence(int comparisons) {
    return 1 - FALSE_ALARM_RATE / Math.max(1, comparisons);
  }

  public RatioInterval interval(double confidence) {
    return RatioInterval.around(mean, halfWidth(count, confidence));
  }

  /**
   * The fewest samples with this mean and deviation whose interval would exclude 1 or lie inside
   * the margin; empty if that takes more than 10,000.
   */
  public OptionalInt samplesToSettle(double confidence, double margin) {
    double needed = Math.max(Math.abs(mean), Math.log1p(margin) - Math.abs(mean));
    if (halfWidth(MAX_SAMPLES, confidence) >= needed) {
      return OptionalInt.empty();
    }
    int tooFew = count;
    int enough = MAX_SAMPLES;
    while (enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      if (halfWidth(middle, confidence) < needed) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return OptionalInt.of(enough);
  }

  /**
   * Whether samples like these would, with that probability, have a mean beyond the margin and a
   * 95% interval above 1.
   */
  public boolean showsBeyond(double margin, double probability) {
    double lowerBound = mean - halfWidth(count, 2 * probability - 1);
    return lowerBound > Math.max(Math.log1p(margin), halfWidth(count, confidence(1)));
  }

  private double halfWidth(int samples, double confidence) {
    double t = new TDistribution(samples - 1).inverseCumulativeProbability((1 + confidence) / 2);
    return t * deviation / Math.sqrt(samples);
  }
}
