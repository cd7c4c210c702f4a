package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The interval of one side's own value, over its rounds on this machine. */
public final class SideInterval {
  private static final double CONFIDENCE = 0.95;

  private SideInterval() {}

  /** In the metric's unit. Empty without two rounds in which it is above 0. */
  public static Optional<RatioInterval> of(ComparisonSide side, Metric asked) {
    Metric metric =
        side.requestRun().metrics().stream().filter(asked::equals).findFirst().orElse(asked);
    double[] values = side.rounds().sampleValues(metric);
    double value = side.value(metric).orElse(0);
    if (values.length < 2
        || value <= 0
        || (!metric.additive() && Arrays.stream(values).anyMatch(each -> each <= 0))) {
      return Optional.empty();
    }
    List<RatioEstimate.Round> rounds = new ArrayList<>();
    for (double each : values) {
      double relative = metric.additive() ? each / value : Math.log(each / value);
      rounds.add(new RatioEstimate.Round(0, 0, relative));
    }
    boolean watched = side.experiment().stopping().rule() == Stopping.Rule.UNTIL_SETTLED;
    double halfWidth = RatioEstimate.of(rounds, 0, 0, watched).roundsHalfWidth(CONFIDENCE);
    RatioInterval interval = RatioInterval.around(Math.log(value), halfWidth);
    Percentile percentile = side.rounds().percentile(metric).orElse(null);
    if (percentile == null) {
      return Optional.of(interval);
    }
    // A percentile lies between the fastest and the slowest of them.
    double low = Math.max(interval.low(), (double) percentile.all().getMinValue());
    double high = Math.min(interval.high(), (double) percentile.all().getMaxValue());
    return Optional.of(new RatioInterval(value, low, high));
  }
}
