package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.statistics.LogRatios;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.statistics.Welch;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, with its interval and its number of samples.
 *
 * @param interval the variant's cost over the baseline's, so below 1 is better for every metric
 * @param cause why there is no interval; otherwise empty
 * @param samplesToSettle about how many samples in all would settle an inconclusive verdict
 */
public record ComparisonOutcome(
    Verdict verdict,
    @Nullable RatioInterval interval,
    String cause,
    ComparisonSettings settings,
    int samples,
    OptionalInt samplesToSettle) {

  /** By verdict, and within a verdict the largest ratio first. */
  public static final Comparator<ComparisonOutcome> WORST_FIRST =
      Comparator.comparing(ComparisonOutcome::verdict)
          .thenComparingDouble(outcome -> -outcome.logRatio());

  static ComparisonOutcome without(Verdict verdict, String cause, ComparisonSettings settings) {
    return new ComparisonOutcome(verdict, null, cause, settings, 0, OptionalInt.empty());
  }

  static ComparisonOutcome of(Collection<Double> samples, ComparisonSettings settings) {
    if (samples.size() < 2) {
      String cause =
          (samples.isEmpty() ? "no " : "only one ")
              + settings.sampling().unit()
              + " was measured on both sides, and an interval needs two";
      return tooFew(samples.size(), cause, settings);
    }
    LogRatios ratios = LogRatios.of(samples);
    RatioInterval interval = ratios.interval(settings.confidence());
    Verdict verdict = Verdict.of(interval, settings.margin());
    OptionalInt toSettle =
        verdict == Verdict.INCONCLUSIVE
            ? ratios.samplesToSettle(settings.confidence(), settings.margin())
            : OptionalInt.empty();
    return new ComparisonOutcome(verdict, interval, "", settings, samples.size(), toSettle);
  }

  static ComparisonOutcome unpaired(
      double[] variant, double[] baseline, ComparisonSettings settings) {
    int samples = Math.min(variant.length, baseline.length);
    if (samples < 2) {
      return tooFew(
          samples,
          "an interval needs two forks on each side, so run JMH with -f 2 or more",
          settings);
    }
    RatioInterval interval = Welch.interval(variant, baseline, settings.confidence());
    return new ComparisonOutcome(
        Verdict.of(interval, settings.margin()),
        interval,
        "",
        settings,
        samples,
        OptionalInt.empty());
  }

  private static ComparisonOutcome tooFew(int samples, String cause, ComparisonSettings settings) {
    return new ComparisonOutcome(
        Verdict.INCONCLUSIVE, null, cause, settings, samples, OptionalInt.empty());
  }

  public String word() {
    return verdict.word(metric());
  }

  public Sampling sampling() {
    return settings.sampling();
  }

  public Metric metric() {
    return settings.metric();
  }

  /** The interval of the metric itself: for a rate, above 1 is better. */
  public Optional<RatioInterval> ofMetric() {
    boolean inverted = metric().unit() == Metric.Unit.PER_SECOND;
    return Optional.ofNullable(interval)
        .map(i -> inverted ? new RatioInterval(1 / i.ratio(), 1 / i.high(), 1 / i.low()) : i);
  }

  /** Zero where there is no ratio. */
  public double logRatio() {
    return interval == null ? 0 : Math.log(interval.ratio());
  }
}
