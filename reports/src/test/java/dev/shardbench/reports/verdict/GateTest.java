package dev.shardbench.reports.verdict;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.Work;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.statistics.Welch;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.text.JUnitXml;
import dev.shardbench.reports.text.MarkdownSummary;
import dev.shardbench.reports.verdict.GateCheck.Result;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class GateTest {
  private static final MeasurementBuilder WOBBLY = timed("new", 8, 14, 9, 13, 8, 14, 9, 13, 8, 14);

  private static GateTerms.Timed terms(boolean strict, Acceptance... accepted) {
    return new GateTerms.Timed("main", strict, List.of(accepted), List.of(), List.of(), List.of());
  }

  private static JudgedRun judged(MeasurementBuilder candidate, GateTerms terms) {
    return JudgedRun.of(comparing(about("old", 10), candidate).run().heldTo(terms));
  }

  @ParameterizedTest
  @CsvSource({
    "8, PASSED, false",
    "10, PASSED, false",
    "10.46, UNDECIDED, true",
    "10.6, FAILED, true"
  })
  void onlyASureSlowdownBeyondTheMarginFails(double millis, Result result, boolean failsStrict) {
    JudgedRun run = judged(about("new", millis), terms(false));

    assertThat(run.gate().get(0).result()).isEqualTo(result);
    assertThat(run.status().code())
        .isEqualTo(Map.of(Result.PASSED, 0, Result.FAILED, 1, Result.UNDECIDED, 4).get(result));
    assertThat(judged(about("new", millis), terms(true)).status().code())
        .isEqualTo(failsStrict ? 1 : 0);
  }

  @Test
  void inconclusiveFailsOnlyAStrictGate() {
    assertThat(judged(WOBBLY, terms(false)).status()).isEqualTo(Status.UNDECIDED);
    assertThat(judged(WOBBLY, terms(true)).status()).isEqualTo(Status.GATE_FAILED);
  }

  @ParameterizedTest
  @CsvSource({
    "search, 12, ACCEPTED",
    "search, 12.99, UNDECIDED",
    "search, 14, FAILED",
    "another, 12, FAILED"
  })
  void anAcceptanceCoversItsRequestUpToItsRatio(String request, double millis, Result result) {
    GateTerms terms = terms(false, new Acceptance("trial", request, null, 1.3, "known"));
    assertThat(judged(about("new", millis), terms).gate().get(0).result()).isEqualTo(result);
  }

  @Test
  void aRequestsOwnMarginReplacesTheExperiments() {
    RunRecord run =
        comparing(about("old", 10), about("new", 11)).margin(0.2).run().heldTo(terms(true));
    assertThat(JudgedRun.of(run).gate().get(0).result()).isEqualTo(Result.PASSED);
  }

  @Test
  void aWarmUpThatUsedTheWholeRunIsAnErrorAndNotATime() {
    JudgedRun run =
        judged(
            about("new", 10).samples(r -> MeasurementBuilder.sample(0, r.round(), 0, Double.NaN)),
            terms(false));

    assertThat(run.status()).isEqualTo(Status.INVALID);
    assertThat(ConsoleSummary.of(run)).contains("new has no timed calls").doesNotContain("NaN");
  }

  @Test
  void anExactGateFailsOnLessWorkAndOnWorkloadsOfOneSide() {
    RunRecord before =
        comparing(timed("old").counter("round_trips", 2), timed("new").counter("round_trips", 3))
            .stopping(Stopping.Rule.UNTIMED, 0)
            .run();
    RunRecord after =
        comparing(timed("new").counter("round_trips", 2).counter("response_bytes", 9)).run();

    assertThat(JudgedRun.of(before.heldTo(new GateTerms.Exact("c", Work.of(before)))).status())
        .isEqualTo(Status.PASSED);
    assertThat(JudgedRun.of(after.heldTo(new GateTerms.Exact("c", Work.of(before)))).gate())
        .flatMap(GateCheck::differences)
        .containsExactly("round_trips went from 3 to 2", "only the baseline has it");
  }

  /** The expected ends are those of Welch's formula, worked out apart from this code. */
  @Test
  void welchsIntervalAllowsUnequalSpreads() {
    RatioInterval interval =
        Welch.interval(
            DoubleStream.of(1, 2, 3).map(Math::exp).toArray(), new double[] {1, 1}, 0.95);

    assertThat(Math.log(interval.ratio())).isCloseTo(2, within(1e-9));
    assertThat(Math.log(interval.high())).isCloseTo(2 + 4.302653 / Math.sqrt(3), within(1e-5));
  }

  @Test
  void junitXmlHoldsAnyText() throws Exception {
    String name = "</testcase>\u0000\uFFFF\"&";
    RunRecord run =
        comparing(about("old", 10), about("new", 20)).called(name).run().heldTo(terms(false));

    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(JUnitXml.of(JudgedRun.of(run)))));

    assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(2);
    assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
        .startsWith("time 2.00×");
    assertThat(JUnitXml.of(judged(about("new", 10), terms(false)))).doesNotContain("<failure");
  }

  @Test
  void markdownFitsACommentOnAPullRequest() {
    ExperimentBuilder large = ExperimentBuilder.experiment();
    IntStream.range(0, 400)
        .forEach(
            i ->
                large.request(
                    "a request with a long name " + i, about("old", 10), about("new", 20)));

    assertThat(MarkdownSummary.of(JudgedRun.of(large.run().heldTo(terms(false)))))
        .hasSizeLessThan(65_536)
        .contains("400 failed", "more rows");
  }

  @Test
  void calibrationGivesExactRatesAndCountsUndecidedGatesApart() {
    List<Calibration.Gate> gates =
        new ArrayList<>(
            Collections.nCopies(58, new Calibration.Gate(0, false, Result.PASSED, 1, 0.01, 1, 8)));
    gates.addAll(
        Collections.nCopies(2, new Calibration.Gate(0, false, Result.UNDECIDED, 1, 0.01, 2, 8)));
    Calibration.Rate rate = new Calibration(0.05, gates).rates().get(0);

    assertThat(List.of(rate.gates(), rate.failed(), rate.undecided(), rate.loadedAgain()))
        .containsExactly(60, 0, 2, 2);
    assertThat(rate.high()).isCloseTo(1 - Math.pow(0.025, 1 / 60.0), within(1e-6));
  }

  /** The interval is 1.02 to 1.18 at 95%, and reaches below 1 at 99.5%. */
  @Test
  void aFailureNeedsMoreThanTheIntervalThatIsShown() {
    JudgedRun run = judged(timed("new", 10, 12, 10, 12, 10, 12, 10, 12, 10, 12), terms(false));

    assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SLOWER);
    assertThat(run.gate().get(0).result()).isEqualTo(Result.UNDECIDED);
  }

  @Test
  void anUndecidedGateNeverPassesButMayBeAllowed() {
    RunRecord run = comparing(about("old", 10), WOBBLY).run().heldTo(terms(false));
    JudgedRun allowed = JudgedRun.of(ExperimentBuilder.with(run, true));
    assertThat(allowed.status().code()).isZero();
    for (JudgedRun each : List.of(JudgedRun.of(run), allowed)) {
      assertThat(List.of(ConsoleSummary.of(each), MarkdownSummary.of(each)))
          .allSatisfy(
              text ->
                  assertThat(text)
                      .contains(
                          "The gate is undecided", "a slowdown beyond the margin is not ruled out")
                      .doesNotContain("gate passed"));
    }
    assertThat(JUnitXml.of(JudgedRun.of(run))).contains("<failure");
    assertThat(JUnitXml.of(allowed)).contains("<skipped").doesNotContain("<failure");
  }

  @Test
  void strictPassesAnInconclusiveRatioThatRulesOutTheMargin() {
    JudgedRun run =
        judged(timed("new", 8.8, 10.6, 8.8, 10.6, 8.8, 10.6, 8.8, 10.6, 8.8, 10.6), terms(true));
    assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(run.status()).isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, SERVER, 1",
    "SERVER, SERVER, 4",
    "NONE, DRIVER, 4",
    "DRIVER, SERVER, 4",
    "DRIVER, NONE, 4",
    "SERVER, NONE, 0"
  })
  void saturationDecidesAGateUnderLoad(Saturation base, Saturation candidate, int status) {
    ExperimentBuilder load =
        ExperimentBuilder.experiment()
            .under(new WorkloadRun.FixedRate(4, 100.0, false, 0), Map.of("search", 1.0));
    for (String request : List.of(WorkloadRun.Mix.NAME, "search")) {
      load.request(
          request, about("old", 10).underLoad(96, base), about("new", 10).underLoad(96, candidate));
    }
    JudgedRun run = JudgedRun.of(load.run().heldTo(terms(false)));
    assertThat(run.status().code()).isEqualTo(status);
    assertThat(run.gate()).extracting(GateCheck::result).containsOnly(run.gate().get(0).result());
  }

  @Test
  void aCandidateThatIsRefusedWhereTheBaseAnsweredFails() {
    Function<MeasurementBuilder, RunRecord> against =
        base ->
            comparing(base, timed("new").unchecked().problem(Problem.Kind.REFUSED, "too large"))
                .expect(
                    new Expectation.MayBeRefused("search", "new"),
                    new Expectation.MayBeRefused("search", "old"))
                .run();
    RunRecord refused = against.apply(about("old", 10));
    assertThat(JudgedRun.of(refused.heldTo(terms(false))).status()).isEqualTo(Status.GATE_FAILED);
    assertThat(
            JudgedRun.of(
                    refused.heldTo(terms(false, new Acceptance("trial", null, null, null, "any"))))
                .status())
        .isEqualTo(Status.GATE_FAILED);
    assertThat(
            JudgedRun.of(
                    refused.heldTo(
                        terms(false, new Acceptance("trial", "search", null, null, "a new limit"))))
                .status())
        .isEqualTo(Status.PASSED);
    assertThat(
            JudgedRun.of(
                    against
                        .apply(timed("old").problem(Problem.Kind.REFUSED, "too large"))
                        .heldTo(terms(false)))
                .status())
        .isEqualTo(Status.PASSED);
  }

  @ParameterizedTest
  @CsvSource({"NOT_CHECKED, false, 4", "NOT_CHECKED, true, 0", "SIMILAR, false, 0"})
  void uncheckedAnswersPassNoGateWithoutMayDiffer(
      AnswerCheck.Status answers, boolean mayDiffer, int status) {
    RunRecord run =
        comparing(
                about("old", 10),
                about("new", 10)
                    .answers("old", new AnswerCheck(answers, List.of(), List.of(), 0.9, mayDiffer)))
            .run();
    for (GateTerms terms : List.of(terms(false), new GateTerms.Exact("c", Work.of(run)))) {
      JudgedRun judged = JudgedRun.of(run.heldTo(terms));
      assertThat(judged.status().code()).isEqualTo(status);
      assertThat(ConsoleSummary.of(judged).contains("may_differ")).isEqualTo(status == 4);
      assertThat(ConsoleSummary.of(judged).contains("overlap 90%"))
          .isEqualTo(answers == AnswerCheck.Status.SIMILAR);
    }
  }

  @Test
  void supersededRoundsAreNotJudged() {
    JudgedRun run =
        JudgedRun.of(
            comparing(
                    about("old", 10).then(about("old", 10)), about("new", 5).then(about("new", 12)))
                .run()
                .heldTo(terms(false)));
    assertThat(run.status()).isEqualTo(Status.GATE_FAILED);
    assertThat(ConsoleSummary.of(run)).contains("time +20.0%", "in 10 rounds", "12.0 ms");
  }
}
