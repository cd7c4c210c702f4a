package dev.shardbench.reports.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class LogRatiosTest {
  private static final LogRatios FIVE = LogRatios.of(List.of(0.1, 0.2, 0.3, 0.4, 0.5));

  /** The standard error is sqrt(0.025 / 5), and the table's t for 4 degrees is 2.7764. */
  @Test
  void matchesAWorkedInterval() {
    RatioInterval interval = FIVE.interval(LogRatios.confidence(1));

    assertThat(interval.ratio()).isCloseTo(1.34986, within(1e-4));
    assertThat(interval.low()).isCloseTo(1.10924, within(1e-4));
    assertThat(interval.high()).isCloseTo(1.64268, within(1e-4));
  }

  /** Five comparisons ask for 99% each, where t is 4.6041. */
  @Test
  void widensForTheNumberOfComparisons() {
    assertThat(FIVE.interval(LogRatios.confidence(5)).high()).isCloseTo(1.86930, within(1e-4));
  }

  /** t × 0.2 / sqrt(n) is 0.0995 at 18 samples and 0.1028 at 17. */
  @Test
  void findsTheFewestSamplesThatExcludeOne() {
    assertThat(new LogRatios(5, 0.1, 0.2).samplesToSettle(0.95, 0.05)).hasValue(18);
  }

  /** t × 0.1 / sqrt(n) is 0.0482 at 19 samples and 0.0497 at 18; ln 1.05 is 0.0488. */
  @Test
  void findsTheFewestSamplesThatFitTheMargin() {
    assertThat(new LogRatios(5, 0, 0.1).samplesToSettle(0.95, 0.05)).hasValue(19);
    assertThat(new LogRatios(5, 0, 0.1).samplesToSettle(0.95, 0)).isEmpty();
  }

  @Test
  void staysFiniteWithTwoWildSamples() {
    RatioInterval interval = LogRatios.of(List.of(-2.0, 2.0)).interval(LogRatios.confidence(500));

    assertThat(interval.low()).isPositive();
    assertThat(interval.high()).isFinite();
  }
}
