package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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
    double weight = comparison.variant().requestRun().weightOrOne();
    double nanos = weight * comparison.baseline().value(Metric.TIME).orElseThrow();
    return Optional.of(new TimeChange(comparison, weight, nanos, interval));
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
  static RatioInterval total(List<Comparison> comparisons) {
    List<TimeChange> changes = comparisons.stream().flatMap(each -> of(each).stream()).toList();
    return new RatioInterval(
        mean(changes, RatioInterval::ratio),
        mean(changes, RatioInterval::low),
        mean(changes, RatioInterval::high));
  }

  private static double mean(List<TimeChange> changes, ToDoubleFunction<RatioInterval> end) {
    ToDoubleFunction<TimeChange> nanos =
        each -> each.baselineNanos * end.applyAsDouble(each.interval);
    return changes.stream().mapToDouble(nanos).sum()
        / changes.stream().mapToDouble(TimeChange::baselineNanos).sum();
  }

  /** Above 0 for a loss. */
  public double nanos() {
    return nanosAt(interval.ratio());
  }

  public double nanosAt(double ratio) {
    return baselineNanos * (ratio - 1);
  }
}
