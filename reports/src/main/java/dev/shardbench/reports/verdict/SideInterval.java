package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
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
    double[] values =
        side.rounds().samples(metric).stream().mapToDouble(each -> each.value(metric)).toArray();
    double value = side.value(metric).orElse(0);
    if (values.length < 2
        || value <= 0
        || (!metric.additive() && Arrays.stream(values).anyMatch(each -> each <= 0))) {
      return Optional.empty();
    }
    List<RatioEstimate.Round> rounds =
        Arrays.stream(values)
            .mapToObj(
                each ->
                    new RatioEstimate.Round(
                        0, 0, metric.additive() ? each / value : Math.log(each / value)))
            .toList();
    boolean watched = side.experiment().stopping().rule() == Stopping.Rule.UNTIL_SETTLED;
    RatioInterval interval =
        RatioInterval.around(
            Math.log(value), RatioEstimate.of(rounds, 0, 0, watched).roundsHalfWidth(CONFIDENCE));
    // A percentile lies between the fastest and the slowest of them.
    return Optional.of(
        side.rounds()
            .percentile(metric)
            .map(
                percentile ->
                    new RatioInterval(
                        value,
                        Math.max(interval.low(), (double) percentile.all().getMinValue()),
                        Math.min(interval.high(), (double) percentile.all().getMaxValue())))
            .orElse(interval));
  }
}
