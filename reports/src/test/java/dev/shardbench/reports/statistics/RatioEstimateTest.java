package dev.shardbench.reports.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.statistics.RatioEstimate.Round;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The expected figures were worked out apart from this code. */
class RatioEstimateTest {
  private static final RatioEstimate FIVE = once(0.1, 0.2, 0.3, 0.4, 0.5);

  private static List<Round> rounds(int load, int launch, double... logs) {
    return DoubleStream.of(logs).mapToObj(log -> new Round(load, launch, log)).toList();
  }

  private static RatioEstimate once(double... logs) {
    return RatioEstimate.of(rounds(1, 1, logs), 0, 0, false);
  }

  /** Five rounds with this mean and deviation. */
  private static RatioEstimate around(double mean, double deviation) {
    return once(mean - deviation, mean - deviation, mean, mean + deviation, mean + deviation);
  }

  /** The standard error is sqrt(0.025 / 5), and the table's t for 4 degrees is 2.7764. */
  @Test
  void matchesAWorkedInterval() {
    RatioInterval interval = FIVE.interval(0.95);
    assertThat(interval.ratio()).isCloseTo(1.34986, within(1e-4));
    assertThat(interval.low()).isCloseTo(1.10924, within(1e-4));
    assertThat(interval.high()).isCloseTo(1.64268, within(1e-4));
  }

  /** At 99%, t is 4.6041. */
  @Test
  void widensWithTheLevel() {
    assertThat(FIVE.interval(0.99).high()).isCloseTo(1.86930, within(1e-4));
  }

  /** s is 0.141421 and b is 0.164113, so the half-width is s × 2.67870. */
  @Test
  void aWatchedIntervalIsTheConfidenceSequence() {
    RatioEstimate watched = RatioEstimate.of(rounds(1, 1, 0.1, 0.2, 0.3, 0.4, 0.5), 0, 0, true);
    assertThat(watched.interval(0.95).halfWidth()).isCloseTo(0.37882, within(1e-4));
    assertThat(RatioEstimate.of(rounds(1, 1, 0.1, 0.2, 0.3), 0, 0, true).roundsHalfWidth(0.95))
        .isInfinite();
  }

  /** 1.96 × 1.5% for one load, and that over the root of two for two that agree. */
  @Test
  void noNumberOfRoundsRemovesTheSpreadOfALoad() {
    List<Round> first = rounds(1, 1, new double[100]);
    List<Round> both = Stream.concat(first.stream(), rounds(2, 2, 0, 0).stream()).toList();
    assertThat(RatioEstimate.of(first, 0, 0.015, true).interval(0.95).halfWidth())
        .isCloseTo(0.02940, within(1e-5));
    assertThat(RatioEstimate.of(both, 0, 0.015, true).interval(0.95).halfWidth())
        .isCloseTo(0.02079, within(1e-5));
  }

  /** The launches' means deviate by 0.1, and count alike however many rounds each has. */
  @Test
  void launchesThatDisagreeReplaceTheAssumedSpread() {
    List<Round> all =
        Stream.of(rounds(1, 1, 0.1, 0.1), rounds(1, 2, 0.2, 0.2), rounds(1, 3, 0.3, 0.3, 0.3, 0.3))
            .flatMap(List::stream)
            .toList();
    RatioEstimate estimate = RatioEstimate.of(all, 0.015, 0, true);
    assertThat(estimate.logRatio()).isCloseTo(0.2, within(1e-9));
    assertThat(estimate.launches().spread()).isCloseTo(0.1, within(1e-9));
    assertThat(estimate.launches().halfWidth(0.95)).isCloseTo(0.24619, within(1e-4));
  }

  /** t × 0.2 / sqrt(n) is 0.0995 at 18 samples and 0.1028 at 17. */
  @Test
  void findsTheFewestSamplesThatExcludeOne() {
    assertThat(around(0.1, 0.2).roundsToSettle(0.95, 0.05, 10_000)).hasValue(18);
  }

  /** t × 0.1 / sqrt(n) is 0.0482 at 19 samples and 0.0497 at 18; ln 1.05 is 0.0488. */
  @Test
  void findsTheFewestSamplesThatFitTheMargin() {
    assertThat(around(0, 0.1).roundsToSettle(0.95, 0.05, 10_000)).hasValue(19);
    assertThat(around(0, 0.1).roundsToSettle(0.95, 0, 10_000)).isEmpty();
  }

  @Test
  void staysFiniteWithTwoWildSamples() {
    RatioInterval interval = once(-2, 2).interval(0.9999);
    assertThat(interval.low()).isPositive();
    assertThat(interval.high()).isFinite();
  }
}
