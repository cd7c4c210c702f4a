package dev.shardbench.reports.verdict;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.ExperimentBuilder.experiment;
import static dev.shardbench.reports.ExperimentBuilder.variant;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.text.ConsoleSummary;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  @ParameterizedTest
  @CsvSource({"5, FASTER", "9.5, FASTER", "9.7, EQUIVALENT", "10.3, EQUIVALENT", "10.5, SLOWER"})
  void judgesByTheIntervalAndTheMargin(double millis, Verdict verdict) {
    ExperimentBuilder experiment = comparing(about("old", 10), about("new", millis));

    assertThat(experiment.comparison().verdict()).isEqualTo(verdict);
    assertThat(experiment.comparison().outcome().interval().ratio())
        .isCloseTo(millis / 10, within(1e-9));
    assertThat(experiment.judged().status().code()).isZero();
  }

  @Test
  void noiseIsInconclusiveAndSaysWhatWouldSettleIt() {
    ComparisonOutcome outcome =
        comparing(timed("old", 10, 10, 10, 10), timed("new", 8, 12, 9, 11)).comparison().outcome();

    assertThat(outcome.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(outcome.samplesToSettle().orElseThrow()).isBetween(50, 150);
  }

  @Test
  void pairsRoundsByNumberSoSharedDriftCancels() {
    MeasurementBuilder shifted =
        timed("new", 10, 20, 40, 999)
            .samples(r -> MeasurementBuilder.sample(0, r.round() + 1, 1, r.value(Metric.TIME)));
    ComparisonOutcome outcome =
        comparing(timed("old", 999, 20, 40, 80), shifted).comparison().outcome();

    assertThat(outcome.samples()).isEqualTo(3);
    assertThat(outcome.interval().low()).isCloseTo(0.5, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"2, RESTARTS, 5", "10, NO_RESTART, 10", "2, ONE_SERVER, 10", "2, NO_RESTART, 10"})
  void theRecordSaysWhetherRestartsAreTheSamples(
      int roundsPerLaunch, Sampling sampling, int samples) {
    UnaryOperator<Sample> launches =
        r ->
            MeasurementBuilder.sample(
                r.round() / roundsPerLaunch, r.round(), 1, r.value(Metric.TIME));
    ComparisonOutcome outcome =
        comparing(
                about("old", 10).samples(launches),
                about("new", 5).samples(launches).sampling("old", sampling))
            .comparison()
            .outcome();

    assertThat(outcome.sampling()).isEqualTo(sampling);
    assertThat(outcome.samples()).isEqualTo(samples);
  }

  /** The mean of the rounds' logarithms would give 1.2. */
  @Test
  void aRareSlowRoundCountsInFull() {
    ComparisonOutcome outcome =
        comparing(about("old", 10), timed("new", 9, 9, 9, 9, 9, 9, 9, 9, 9, 169))
            .comparison()
            .outcome();
    assertThat(outcome.interval().ratio()).isCloseTo(2.5, within(1e-9));
  }

  @Test
  void anotherExperimentInTheRunChangesNoInterval() {
    ExperimentBuilder first = comparing(about("old", 10), about("new", 9));
    ExperimentBuilder second =
        comparing(about("old", 1), about("new", 2))
            .request("more", about("old", 1), about("new", 2));
    List<Comparison> together =
        JudgedRun.of(ExperimentBuilder.run(false, first, second)).comparisons();

    assertThat(together.get(0).outcome()).isEqualTo(first.comparison().outcome());
    assertThat(together)
        .extracting(each -> each.outcome().settings().confidence())
        .containsExactly(0.95, 0.975, 0.975);
  }

  @Test
  void separateLoadsWidenTheIntervalAndTheSummarySaysSo() {
    ExperimentBuilder shared = comparing(about("old", 10), about("new", 10.25));
    ExperimentBuilder apart = comparing(about("old", 10), about("new", 10.25).loadedApart());

    assertThat(shared.comparison().verdict()).isEqualTo(Verdict.EQUIVALENT);
    assertThat(apart.comparison().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(ConsoleSummary.of(shared.judged())).doesNotContain("assumed");
    assertThat(ConsoleSummary.of(apart.judged()))
        .contains("an assumed spread of 1.5%", "more rounds cannot settle it");
  }

  @Test
  void oneRoundGivesNoRatio() {
    ComparisonOutcome outcome = comparing(timed("old", 10), timed("new", 5)).comparison().outcome();

    assertThat(outcome.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(outcome.interval()).isNull();
    assertThat(outcome.cause()).contains("only one round");
  }

  @Test
  void noTimedCallsIsInvalid() {
    MeasurementBuilder idle =
        about("new", 5).samples(r -> MeasurementBuilder.sample(0, r.round(), 0, Double.NaN));

    assertInvalid(comparing(about("old", 10), idle), "new has no timed calls");
  }

  @Test
  void differentAnswersAreInvalidHoweverFast() {
    assertInvalid(
        comparing(about("old", 10), about("new", 1).differs(new Difference("hits", "1", "2"))),
        "the answers differ");
  }

  @Test
  void aFailedBaselineIsInvalid() {
    assertInvalid(
        comparing(timed("old").problem(Problem.Kind.FAILED, "shard 0"), about("new", 1)),
        "old failed: shard 0");
  }

  @Test
  void aFailureWithNoComparisonStillInvalidatesTheRun() {
    JudgedRun run = comparing(timed("old").problem(Problem.Kind.FAILED, "shard 0")).judged();

    assertThat(run.comparisons()).isEmpty();
    assertThat(run.status().code()).isEqualTo(3);
  }

  @Test
  void aRefusalIsInvalidUnlessExpectedOfThatVariant() {
    ExperimentBuilder experiment =
        comparing(timed("old").problem(Problem.Kind.REFUSED, "too large"), about("new", 1));

    assertInvalid(experiment.expect(new Expectation.MayBeRefused("search", "new")), "too large");
    experiment.expect(new Expectation.MayBeRefused("search", "old"));
    assertThat(experiment.comparison().verdict()).isEqualTo(Verdict.REFUSED);
    assertThat(experiment.judged().status().code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "INPUT, UNFINISHED, 2",
    "REQUESTS, INVALID, 3",
    "INTERRUPTED, UNFINISHED, 130",
    "INTERNAL, UNFINISHED, 5"
  })
  void anEarlyEndGivesTheRatioSoFarAndNoVerdict(Failure.Kind kind, Verdict verdict, int status) {
    ExperimentBuilder experiment =
        comparing(about("old", 10), about("new", 1)).endedBy(kind, "gone");

    assertThat(experiment.comparison().verdict()).isEqualTo(verdict);
    assertThat(experiment.comparison().outcome().interval() == null)
        .isEqualTo(verdict == Verdict.INVALID);
    assertThat(experiment.judged().status().code()).isEqualTo(status);
  }

  @Test
  void threeRequestsGetAnOverallVerdictAndTheWorstComesFirst() {
    ExperimentBuilder experiment =
        experiment()
            .request("quarter", about("old", 8), about("new", 2))
            .request("double", about("old", 8), about("new", 16));
    assertThat(experiment.judged().experiments().get(0).overall()).isEmpty();

    JudgedExperiment judged =
        experiment.request("again", about("old", 4), about("new", 1)).judged().experiments().get(0);

    assertThat(judged.requests()).startsWith("double");
    assertThat(judged.overall()).hasSize(1);
    assertThat(judged.overall().get(0).outcome().interval().ratio()).isCloseTo(0.5, within(1e-9));
    assertThat(judged.overall().get(0).outcome().samples()).isEqualTo(10);
  }

  @Test
  void oneInvalidRequestInvalidatesTheOverallVerdict() {
    JudgedRun run =
        comparing(about("old", 8), about("new", 2))
            .request("second", about("old", 8), about("new", 2))
            .request(
                "third", about("old", 8), about("new", 2).differs(new Difference("a", "1", "2")))
            .judged();

    assertThat(run.experiments().get(0).overall().get(0).outcome().verdict())
        .isEqualTo(Verdict.INVALID);
  }

  /** Without the widening, four in ten of these runs would raise an alarm. */
  @Test
  void aboutOneRunInTwentyOfPureNoiseRaisesAnAlarm() {
    Random random = new Random(1);
    int alarms = 0;
    for (int trial = 0; trial < 1000; trial++) {
      ExperimentBuilder experiment = experiment();
      for (int request = 0; request < 10; request++) {
        experiment.request("r" + request, noise("old", random), noise("new", random));
      }
      if (experiment.judged().comparisons().stream()
          .anyMatch(c -> c.verdict() == Verdict.FASTER || c.verdict() == Verdict.SLOWER)) {
        alarms++;
      }
    }

    assertThat(alarms).isBetween(30, 70);
  }

  private static MeasurementBuilder noise(String variant, Random random) {
    return timed(
        variant,
        DoubleStream.generate(() -> 10 * Math.exp(0.15 * random.nextGaussian()))
            .limit(10)
            .toArray());
  }

  private static void assertInvalid(ExperimentBuilder experiment, String cause) {
    ComparisonOutcome outcome = experiment.comparison().outcome();
    assertThat(outcome.verdict()).isEqualTo(Verdict.INVALID);
    assertThat(outcome.interval()).isNull();
    assertThat(outcome.cause()).contains(cause);
    assertThat(experiment.judged().status().code()).isEqualTo(3);
  }
}
