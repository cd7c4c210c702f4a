package dev.shardbench.reports.verdict;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.text.JUnitXml;
import dev.shardbench.reports.verdict.CheckedExpectation.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
  private final ExperimentBuilder halved =
      comparing(about("old", 10), about("new", 5).counter("shards_searched", 2));

  @ParameterizedTest
  @CsvSource({", 2, HELD, 0", "2, 2, HELD, 0", ", 1, FAILED, 1", "3, , FAILED, 1"})
  void aCounterIsExact(Double atLeast, Double atMost, Result result, int status) {
    check(
        new Expectation.Counter("search", "new", "shards_searched", atLeast, atMost),
        result,
        status);
  }

  @ParameterizedTest
  @CsvSource({
    ", 0.9, HELD, 0",
    ", 0.5, UNDECIDED, 4",
    ", 0.4, FAILED, 1",
    "0.6, , FAILED, 1",
    "0.4, 0.6, HELD, 0"
  })
  void aTimeRatioIsJudgedByItsWholeInterval(
      Double atLeast, Double atMost, Result result, int status) {
    check(new Expectation.TimeRatio("search", "new", null, atLeast, atMost), result, status);
  }

  @Test
  void aCounterThatWasNotRecordedFailsAndSaysSo() {
    Expectation misspelt = new Expectation.Counter("search", "new", "shard_searched", null, 9.0);

    assertThat(check(misspelt, Result.FAILED, 1).remark())
        .isEqualTo("shard_searched was not recorded; these were: shards_searched");
  }

  @Test
  void aRatioThatWasNeverMeasuredFails() {
    check(new Expectation.TimeRatio("search", "new", "other", null, 9.0), Result.FAILED, 1);
    check(new Expectation.TimeRatio("search", "old", null, null, 9.0), Result.FAILED, 1);
    check(new Expectation.TimeRatio("absent", "new", null, null, 9.0), Result.FAILED, 1);
  }

  @Test
  void anExpectedRefusalFailsNothing() {
    JudgedRun run =
        comparing(about("old", 10), timed("new").problem(Problem.Kind.REFUSED, "too large"))
            .expect(
                new Expectation.MayBeRefused("search", "new"),
                new Expectation.Counter("search", "new", "tuples_made", null, 1.0),
                new Expectation.TimeRatio("search", "new", null, null, 1.0))
            .judged();

    assertThat(run.status()).isEqualTo(Status.UNDECIDED);
    assertThat(run.expectations())
        .extracting(CheckedExpectation::result)
        .containsExactly(Result.UNDECIDED, Result.UNDECIDED, Result.HELD);
  }

  @Test
  void anUndecidedTimeRatioSaysWhatIsNotRuledOutAndMayBeAllowed() {
    JudgedRun run =
        halved.expect(new Expectation.TimeRatio("search", "new", null, null, 0.5)).judged();
    assertThat(JUnitXml.of(run)).contains("<failure", "a ratio above the limit is not ruled out");
    JudgedRun allowed = JudgedRun.of(ExperimentBuilder.with(run.run(), true));
    assertThat(allowed.status().code()).isZero();
    assertThat(JUnitXml.of(allowed)).doesNotContain("<failure");
  }

  @ParameterizedTest
  @CsvSource({"0.1", "0.5", "0.9"})
  void aQuickRunJudgesNoTimeRatio(double atMost) {
    JudgedRun run =
        JudgedRun.of(
            ExperimentBuilder.run(
                true,
                halved.expect(new Expectation.TimeRatio("search", "new", null, null, atMost))));
    assertThat(run.status().code()).isZero();
    assertThat(ConsoleSummary.of(run))
        .contains("0 of 1 expectation held, 1 not judged with --quick.");
  }

  @Test
  void anInvalidRunOutranksAFailedExpectation() {
    halved.request(
        "other", about("old", 1), about("new", 1).differs(new Difference("a", "1", "2")));

    check(new Expectation.Counter("search", "new", "shards_searched", null, 1.0), Result.FAILED, 3);
  }

  private CheckedExpectation check(Expectation expectation, Result result, int status) {
    JudgedRun run = halved.expect(expectation).judged();
    assertThat(run.expectations().get(0).result()).isEqualTo(result);
    assertThat(run.status().code()).isEqualTo(status);
    return run.expectations().get(0);
  }
}
