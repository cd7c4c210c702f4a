package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.statistics.Welch;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, with its interval and its number of samples.
 *
 * @param interval the variant's cost over the baseline's, so below 1 is better for every metric
 * @param estimate what the interval is made of, unless the sides are unpaired
 * @param cause why there is no interval; otherwise empty
 * @param samplesToSettle about how many samples in all would settle an inconclusive verdict
 */
public record ComparisonOutcome(
    Verdict verdict,
    @Nullable RatioInterval interval,
    @Nullable RatioEstimate estimate,
    String cause,
    ComparisonSettings settings,
    int samples,
    OptionalInt samplesToSettle) {

  private static final int MAX_ROUNDS = 10_000;

  /** By verdict, and within a verdict the largest ratio first. */
  public static final Comparator<ComparisonOutcome> WORST_FIRST =
      Comparator.comparing(ComparisonOutcome::verdict)
          .thenComparingDouble(outcome -> -outcome.logRatio());

  static ComparisonOutcome without(Verdict verdict, String cause, ComparisonSettings settings) {
    return new ComparisonOutcome(verdict, null, null, cause, settings, 0, OptionalInt.empty());
  }

  static ComparisonOutcome of(
      Collection<RatioEstimate.Round> samples, ComparisonSettings settings) {
    int count = samples.size();
    if (count < 2) {
      String few = (samples.isEmpty() ? "no " : "only one ") + settings.unit();
      String cause = few + " was measured on both sides, and an interval needs two";
      return tooFew(count, null, cause, settings);
    }
    RatioEstimate estimate = settings.estimate(List.copyOf(samples));
    int launches = estimate.launches().count();
    if (settings.watched()
        && !settings.unfinished()
        && settings.launchSpread() > 0
        && launches < ComparisonState.MIN_LAUNCHES) {
      String needed = ComparisonState.MIN_LAUNCHES + " " + settings.launchUnit() + "s";
      return tooFew(
          count, estimate, "the budget ended after " + launches + " of " + needed, settings);
    }
    RatioInterval interval = estimate.interval(settings.confidence());
    Verdict verdict = settings.verdict(interval);
    OptionalInt toSettle =
        verdict == Verdict.INCONCLUSIVE && !settings.watched()
            ? estimate.roundsToSettle(settings.confidence(), settings.margin(), MAX_ROUNDS)
            : OptionalInt.empty();
    return new ComparisonOutcome(verdict, interval, estimate, "", settings, count, toSettle);
  }

  /** For an interval that was not made of paired rounds. */
  static ComparisonOutcome of(RatioInterval interval, int samples, ComparisonSettings settings) {
    Verdict verdict = settings.verdict(interval);
    return new ComparisonOutcome(
        verdict, interval, null, "", settings, samples, OptionalInt.empty());
  }

  static ComparisonOutcome unpaired(
      double[] variant, double[] baseline, ComparisonSettings settings) {
    int samples = Math.min(variant.length, baseline.length);
    if (samples < 2) {
      String cause = "an interval needs two forks on each side, so run JMH with -f 2 or more";
      return tooFew(samples, null, cause, settings);
    }
    return of(Welch.interval(variant, baseline, settings.confidence()), samples, settings);
  }

  private static ComparisonOutcome tooFew(
      int samples, @Nullable RatioEstimate estimate, String cause, ComparisonSettings settings) {
    Verdict verdict = settings.unfinished() ? Verdict.UNFINISHED : Verdict.INCONCLUSIVE;
    return new ComparisonOutcome(
        verdict, null, estimate, cause, settings, samples, OptionalInt.empty());
  }

  /** With this ratio, and its interval stretched to hold it if need be. */
  ComparisonOutcome movedTo(double ratio) {
    RatioInterval own = requireNonNull(interval);
    RatioInterval moved =
        new RatioInterval(ratio, Math.min(ratio, own.low()), Math.max(ratio, own.high()));
    return new ComparisonOutcome(
        settings.verdict(moved), moved, estimate, cause, settings, samples, samplesToSettle);
  }

  /** Whether two servers' assumed spread widens its interval more than its rounds do. */
  public boolean isAtServerSpread() {
    return estimate != null
        && estimate.servers().halfWidth(settings.confidence())
            > estimate.roundsHalfWidth(settings.confidence());
  }

  /** Whether its ratio, whatever its interval, lies outside the margin. */
  public boolean isBeyondMargin() {
    return Math.abs(logRatio()) > Math.log1p(settings.margin());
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
    return Optional.ofNullable(interval).map(i -> inverted ? i.inverse() : i);
  }

  /** Zero where there is no ratio. */
  public double logRatio() {
    return interval == null ? 0 : Math.log(interval.ratio());
  }
}
