package dev.shardbench.reports.text;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.ExperimentBuilder.experiment;
import static dev.shardbench.reports.ExperimentBuilder.variant;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.html.ReportPage;
import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.TotalRatio;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionTest {
  private static String sentence(JudgedRun run, int position) {
    return DecisionWording.sentence(run, decision(run, position));
  }

  private static Decision decision(JudgedRun run, int position) {
    return run.decisions().get(position);
  }

  private static void check(JudgedRun run, String recommended, String sentence) {
    assertThat(sentence(run, 0))
        .isEqualTo("On Elasticsearch 8.19.21, " + sentence + "; measured on 400 documents.");
    assertThat(decision(run, 0).recommended().orElse(null)).isEqualTo(recommended);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      5    | new | choose new: it is 2.00× faster than old on search (1.99× to 2.02×)
      30   | old | keep old: new is 3.00× slower than old on search (2.98× to 3.02×)
      10.2 |     | it makes no difference: new is equivalent to old on search (time +1.2% to +2.8%)
      """)
  void oneRequestDecides(double millis, String recommended, String sentence) {
    check(comparing(about("old", 10), about("new", millis)).judged(), recommended, sentence);
  }

  @Test
  void nothingIsRecommendedBeyondTheIntervals() {
    MeasurementBuilder similar =
        about("new", 5)
            .answers(
                "old",
                new AnswerCheck(AnswerCheck.Status.SIMILAR, List.of(), List.of(), 0.7, false));
    Map<String, JudgedRun> runs =
        Map.of(
            "it is not decided",
                comparing(timed("old", 10, 12, 9), timed("new", 9, 5, 10)).judged(),
            "a quick run decides nothing",
                JudgedRun.of(
                    ExperimentBuilder.run(true, comparing(about("old", 10), about("new", 5)))),
            "the answers differ",
                comparing(
                        about("old", 10), about("new", 5).differs(new Difference("hits", "1", "2")))
                    .judged(),
            "ended early",
                comparing(about("old", 10), about("new", 5))
                    .endedBy(Failure.Kind.INTERRUPTED, "stop")
                    .judged(),
            "but returns other hits on search", comparing(about("old", 10), similar).judged(),
            "it depends on n: at 1, choose new; at 2, keep old",
                JudgedRun.of(
                    ExperimentBuilder.run(
                        false,
                        comparing(about("old", 10), about("new", 5)).at("n", 1),
                        comparing(about("old", 10), about("new", 20)).at("n", 2))));

    runs.forEach(
        (words, run) -> {
          assertThat(sentence(run, 0)).contains(words);
          assertThat(decision(run, 0).recommended()).as(words).isEmpty();
        });
  }

  @Test
  void aGainAndALossAreATradeOffUntilWeightsDecide() {
    ExperimentBuilder experiment =
        experiment()
            .request("large", about("old", 2), about("new", 3))
            .request("small", about("old", 1), about("new", 0.25));

    check(
        experiment.judged(),
        null,
        "it is a trade-off: new is 4.00× faster than old on small (3.96× to 4.04×), but is 1.50× slower on large (1.49× to 1.51×); give the requests weights to decide");
    check(
        experiment.weight(20).judged(),
        "new",
        "choose new: it is 2.75× faster than old in total time over 2 requests (2.73× to 2.77×), but is 1.50× slower on large (1.49× to 1.51×)");
    assertThat(DecisionTable.all(decision(experiment.judged(), 0)).get(0).rows().get(1))
        .containsExactly(
            "new",
            "0.381 ms",
            "2.75× faster (2.73× to 2.77×)",
            "large, 1.50× slower",
            "2.50 MB",
            "1.50×");
  }

  @Test
  void aTradeOffThatGainsMoreThanTheChoiceIsGivenInFull() {
    JudgedRun run =
        experiment()
            .request("large", about("old", 100), about("new", 80), about("newest", 20))
            .request("small", about("old", 1), about("new", 1), about("newest", 2))
            .variants(
                variant("old", "a"), variant("new", "a", "old"), variant("newest", "a", "old"))
            .judged();

    assertThat(sentence(run, 0))
        .contains(
            "choose new",
            "newest is a trade-off; newest is 4.59× faster than old in total time",
            "but is 2.00× slower on small");
  }

  @Test
  void aTotalInsideTheMarginRecommendsNothing() {
    check(
        comparing(about("old", 10), about("new", 9.55)).judged(),
        null,
        "the difference is too small to decide on: new is 1.05× faster than old on search (1.04× to 1.06×), which is inside the margin of 5%");
    assertThat(decision(comparing(about("old", 10), about("new", 10.45)).judged(), 0).recommended())
        .isEmpty();
  }

  @Test
  void aSmallGainOnOneSearchRecommendsNothingAndTheLargestLossIsNamed() {
    JudgedRun run =
        experiment()
            .request("one", about("old", 10), about("sorted", 9.47), about("no-index", 32))
            .request("other", about("old", 100), about("sorted", 100), about("no-index", 100))
            .variants(
                variant("old", "a"), variant("sorted", "a", "old"), variant("no-index", "a", "old"))
            .judged();

    assertThat(run.comparisons())
        .filteredOn(each -> each.pair().contains("sorted"))
        .extracting(Comparison::verdict)
        .contains(Verdict.FASTER);
    assertThat(decision(run, 0).recommended().orElse("old")).isEqualTo("old");
    assertThat(sentence(run, 0)).contains("the largest loss: no-index is 3.20× slower on one");
  }

  @Test
  void theRowsOfATableCoverTheSameRequests() {
    JudgedRun run =
        experiment()
            .request("tenant", about("old", 1), about("placed", 1), about("pruned", 0.5))
            .request("all", about("old", 9), about("placed", 9))
            .variants(
                variant("old", "a"), variant("placed", "a", "old"), variant("pruned", "a", "old"))
            .judged();

    assertThat(DecisionTable.all(decision(run, 0)))
        .extracting(
            table -> table.caption() + table.rows().stream().map(row -> row.subList(0, 2)).toList())
        .containsExactly(
            "On all and tenant:[[old, 5.00 ms], [placed, 5.00 ms]]",
            "On tenant:[[old, 1.00 ms], [pruned, 0.500 ms]]");
  }

  @Test
  void aRefusalStandsOnTheRowOfTheRefusedSide() {
    JudgedRun run =
        comparing(timed("old").problem(Problem.Kind.REFUSED, "too many tuples"), about("new", 5))
            .expect(new Expectation.MayBeRefused("search", "old"))
            .judged();

    assertThat(DecisionTable.all(decision(run, 0)).get(0).rows())
        .extracting(row -> row.subList(0, 3))
        .containsExactly(
            List.of("old", "refused", "baseline"), List.of("new", "5.00 ms", "answered"));
    assertThat(ConsoleSummary.of(run)).containsPattern("new +old +5.00 ms +refused +old refused");
  }

  @Test
  void adviceKeepsTodaysLayoutUnlessAnotherLooksFaster() {
    Advice advice =
        new Advice(
            List.of(
                new Advice.Layout(
                    "new",
                    null,
                    null,
                    1,
                    1.02,
                    "measured again",
                    Map.of("orders", TextNode.valueOf("settings")),
                    List.of())),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            null);
    Function<Double, JudgedRun> advised =
        millis ->
            comparing(timed("old", 10, 12, 9, 10), timed("new", millis, millis, millis, millis))
                .advised(advice)
                .judged();

    assertThat(sentence(advised.apply(10.4), 0))
        .contains("keep old: nothing was shown to be faster");
    assertThat(decision(advised.apply(10.4), 0).recommended()).contains("old");
    assertThat(ConsoleSummary.of(advised.apply(10.4))).doesNotContain("looks best", "PUT /");
    assertThat(ConsoleSummary.of(advised.apply(9.3)))
        .contains("it is not decided", "new looks best", "PUT /orders");
  }

  @Test
  void aChangeIsWordedAsFarAsItsOwnIntervalGoes() {
    Advice advice =
        new Advice(
            List.of(),
            List.of(),
            List.of(
                change(new TotalRatio(0.5, 0.4, 0.625), 0.5),
                change(new TotalRatio(0.8, 0.5, 1.25), 0.1)),
            List.of(change(new TotalRatio(2, 1.6, 2.5), -0.8)),
            List.of(),
            List.of(),
            null);
    JudgedRun run = comparing(about("old", 10), about("new", 4)).advised(advice).judged();
    AdviceWording wording = AdviceWording.of(run, run.experiments().get(0)).orElseThrow();

    assertThat(wording.changes().rows())
        .extracting(row -> row.get(2).replaceFirst(" \\(.*", "") + ", " + row.get(3))
        .containsExactly("2.00× faster, saves 50%", "perhaps 1.25× faster, perhaps saves 10%");
    assertThat(wording.apart().rows().get(0)).contains("adds 80%");
  }

  @Test
  void theCostInIndexingIsRoughOrLeftOut() {
    List<Advice.Change> changes =
        Stream.of(1.27, 0.97, null)
            .map(
                indexing ->
                    change(
                        new TotalRatio(0.5, 0.4, 0.625),
                        0.5,
                        new Advice.Cost(true, 1.12, indexing, "")))
            .toList();
    Advice advice =
        new Advice(List.of(), List.of(), List.of(), changes, List.of(), List.of(), null);
    JudgedRun run = comparing(about("old", 10), about("new", 4)).advised(advice).judged();

    assertThat(AdviceWording.of(run, run.experiments().get(0)).orElseThrow().apart().rows())
        .extracting(row -> row.get(4))
        .containsExactly(
            "a reindex, 12% more disk, about 30% more indexing time",
            "a reindex, 12% more disk, about the same indexing time", "a reindex, 12% more disk");
  }

  private static Advice.Change change(TotalRatio ratio, double saves) {
    return change(ratio, saves, new Advice.Cost(false, 1, 1.0, ""));
  }

  private static Advice.Change change(TotalRatio ratio, double saves, Advice.Cost cost) {
    return new Advice.Change(
        "rule", "new", "A change", List.of("search"), ratio, saves, cost, "", List.of(), List.of());
  }

  @Test
  void aFailedGateChartsTheFailingCheck() {
    RunRecord run =
        experiment()
            .request("large", about("old", 100), about("new", 50))
            .request("small", about("old", 1), about("new", 2))
            .run()
            .heldTo(new GateTerms.Timed("main", false, List.of(), List.of(), List.of(), List.of()));

    assertThat(
            Jsoup.parse(ReportPage.render(JudgedRun.of(run), false))
                .select("table.totals tbody tr"))
        .extracting(row -> row.className() + ": " + row.text())
        .containsExactly("slower: new on small vs old");
  }

  @Test
  void thePriceInProcessorTimeIsStated() {
    JudgedRun run =
        comparing(
                about("old", 10).metric(Metric.CPU, nanos -> nanos),
                about("new", 5).metric(Metric.CPU, nanos -> 3 * nanos))
            .metrics(Metric.TIME, Metric.CPU)
            .judged();

    assertThat(sentence(run, 0)).contains("choose new", "but uses 1.50× more CPU time on search");
  }

  @Test
  void theServerComesBeforeTheEngineInEveryForm() throws IOException {
    AnswerCheck equal = new AnswerCheck(AnswerCheck.Status.EQUAL, List.of(), List.of());
    JudgedRun run =
        comparing(
                about("e1", 9),
                about("e2", 1).answers("e1", equal).sampling("e1", Sampling.FORKS),
                about("old", 10),
                about("new", 8))
            .variants(
                variant("e1", null),
                variant("e2", null, "e1"),
                variant("old", "a"),
                variant("new", "a", "old"))
            .judged();

    for (String text :
        List.of(
            ConsoleSummary.of(run),
            MarkdownSummary.of(run),
            Jsoup.parse(ReportPage.render(run, false)).text())) {
      assertThat(text.substring(0, text.indexOf("9.00×")))
          .contains("On Elasticsearch 8.19.21, choose new: it is 1.25× faster");
    }
    assertThat(
            new ObjectMapper()
                .readTree(JsonSummary.of(run))
                .path("decisions")
                .findValuesAsText("recommended"))
        .containsExactly("new", "e2");
  }

  @Test
  void theEngineIsNotRecommendedInPlaceOfAServer() {
    JudgedRun run =
        comparing(about("old", 10), about("new", 1))
            .variants(variant("old", "a"), variant("new", null, "old"))
            .judged();

    assertThat(sentence(run, 0)).startsWith("On Shardbench engine, new is 10.0× faster than old");
    assertThat(decision(run, 0).recommended()).isEmpty();
  }

  @Test
  void aReasonNamesThePartAndTheShardAndNeverOnlyASetting() {
    Explanation before =
        new Explanation(
            Map.of("the term clause on a", 3e6, "the fetch phase", 1e6),
            Map.of("shard 0", 2e6, "shard 1", 2e6),
            Map.of(),
            Map.of(),
            null);
    Explanation after =
        new Explanation(
            Map.of(
                "the term clause on a",
                3.5e6,
                "the fetch phase",
                2e6,
                "the fetch phase (reading stored fields)",
                9e6),
            Map.of("shard 0", 2e6, "shard 1", 12e6),
            Map.of(),
            Map.of("old", List.of("size from 10 to 500")),
            null);

    assertThat(
            Reasons.of(
                comparing(about("old", 4).explained(before), about("new", 14).explained(after))
                    .comparison()))
        .isEqualTo(
            "most of the difference is in the fetch phase (reading stored fields) (changed: size from 10 to 500); shard 1 sets the pace in new, with 1.71× the mean shard's time");
    assertThat(
            Reasons.of(
                comparing(about("old", 4).explained(before), about("new", 4).explained(after))
                    .comparison()))
        .isEmpty();
  }

  @Test
  void theConsoleStatesSharedConditionsOnce() {
    assertThat(ConsoleSummary.of(comparing(about("old", 10), about("new", 5)).judged()))
        .containsOnlyOnce("· 400 documents");
  }
}
