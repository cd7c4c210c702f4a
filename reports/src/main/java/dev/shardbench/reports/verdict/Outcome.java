package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.statistics.Interval;
import dev.shardbench.reports.statistics.LogRatios;
import dev.shardbench.reports.statistics.Welch;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A verdict and what it rests on.
 *
 * @param interval the variant's cost over the baseline's, so below 1 is better for every metric
 * @param cause why there is no interval; otherwise empty
 * @param samplesToSettle about how many samples in all would settle an inconclusive verdict
 */
public record Outcome(
    Verdict verdict,
    @Nullable Interval interval,
    String cause,
    Basis basis,
    int samples,
    OptionalInt samplesToSettle) {

  /** By verdict, and within a verdict the largest ratio first. */
  public static final Comparator<Outcome> WORST_FIRST =
      Comparator.comparing(Outcome::verdict).thenComparingDouble(outcome -> -outcome.logRatio());

  static Outcome without(Verdict verdict, String cause, Basis basis) {
    return new Outcome(verdict, null, cause, basis, 0, OptionalInt.empty());
  }

  static Outcome of(Collection<Double> samples, Basis basis) {

    if (samples.size() < 2) {
      String cause =
          (samples.isEmpty() ? "no " : "only one ")
              + basis.sampling().unit()
              + " was measured on both sides, and an interval needs two";
      return tooFew(samples.size(), cause, basis);
    }
    LogRatios ratios = LogRatios.of(samples);
    Interval interval = ratios.interval(basis.confidence());
    Verdict verdict = Verdict.of(interval, basis.margin());
    OptionalInt toSettle =
        verdict == Verdict.INCONCLUSIVE
            ? ratios.samplesToSettle(basis.confidence(), basis.margin())
            : OptionalInt.empty();
    return new Outcome(verdict, interval, "", basis, samples.size(), toSettle);
  }

  static Outcome unpaired(double[] variant, double[] baseline, Basis basis) {
    int samples = Math.min(variant.length, baseline.length);
    if (samples < 2) {
      return tooFew(
          samples, "an interval needs two forks on each side, so run JMH with -f 2 or more", basis);
    }
    Interval interval = Welch.interval(variant, baseline, basis.confidence());
    return new Outcome(
        Verdict.of(interval, basis.margin()), interval, "", basis, samples, OptionalInt.empty());
  }

  private static Outcome tooFew(int samples, String cause, Basis basis) {
    return new Outcome(Verdict.INCONCLUSIVE, null, cause, basis, samples, OptionalInt.empty());
  }

  public String word() {
    return verdict.word(metric());
  }

  public Sampling sampling() {
    return basis.sampling();
  }

  public Metric metric() {
    return basis.metric();
  }

  /** The interval of the metric itself: for a rate, above 1 is better. */
  public Optional<Interval> ofMetric() {
    boolean inverted = metric().unit() == Metric.Unit.PER_SECOND;
    return Optional.ofNullable(interval)
        .map(i -> inverted ? new Interval(1 / i.ratio(), 1 / i.high(), 1 / i.low()) : i);
  }

  /** Zero where there is no ratio. */
  public double logRatio() {
    return interval == null ? 0 : Math.log(interval.ratio());
  }
}
