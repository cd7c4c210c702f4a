package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The time that a variant gains or loses on all the calls of one request, which are as many as its
 * weight.
 *
 * @param baselineNanos for all those calls
 */
public record TimeChange(
    Comparison comparison, double weight, double baselineNanos, RatioInterval interval) {
  /** Empty unless it has a ratio of mean times. */
  static Optional<TimeChange> of(Comparison comparison) {
    RatioInterval interval = comparison.outcome().interval();
    if (interval == null || !comparison.metric().equals(Metric.TIME)) {
      return Optional.empty();
    }
    double weight = requireNonNullElse(comparison.variant().requestRun().weight(), 1.0);
    return Optional.of(
        new TimeChange(
            comparison,
            weight,
            weight * comparison.baseline().value(Metric.TIME).orElseThrow(),
            interval));
  }

  /** The largest loss first; none unless the experiment has weights. */
  public static List<TimeChange> ranked(JudgedExperiment experiment) {
    return experiment.comparisons().stream()
        .filter(each -> each.experiment().hasWeights() && each.isSearchTime())
        .flatMap(each -> of(each).stream())
        .sorted(Comparator.comparingDouble(change -> -change.nanos()))
        .toList();
  }

  /** The ratio of the total times. Where all the intervals hold, so does this one. */
  static RatioInterval total(List<TimeChange> changes) {
    double baseline = changes.stream().mapToDouble(TimeChange::baselineNanos).sum();
    Function<ToDoubleFunction<RatioInterval>, Double> mean =
        end ->
            changes.stream()
                    .mapToDouble(each -> each.baselineNanos * end.applyAsDouble(each.interval))
                    .sum()
                / baseline;
    return new RatioInterval(
        mean.apply(RatioInterval::ratio),
        mean.apply(RatioInterval::low),
        mean.apply(RatioInterval::high));
  }

  /** Above 0 for a loss. */
  public double nanos() {
    return nanosAt(interval.ratio());
  }

  public double nanosAt(double ratio) {
    return baselineNanos * (ratio - 1);
  }
}
