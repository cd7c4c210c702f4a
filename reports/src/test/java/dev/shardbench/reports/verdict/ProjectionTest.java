package dev.shardbench.reports.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.SizedExperiment;
import dev.shardbench.reports.SizedExperiment.Costs;
import dev.shardbench.reports.html.ReportPage;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.text.DecisionWording;
import dev.shardbench.reports.text.JsonSummary;
import dev.shardbench.reports.text.MarkdownSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectionTest {
  /** Slower up to 1.2 million documents, and nearly twice as fast far beyond. */
  private static final List<Costs> MORE_SHARDS =
      List.of(new Costs(n -> 0.5 + n / 1e6, n -> 1.1 + n / 2e6));

  private static ExperimentBuilder sized(long largest, long full, List<Costs> costs) {
    return SizedExperiment.of(largest, full, 0.005, 1, costs);
  }

  private static String sentence(JudgedRun judged) {
    return DecisionWording.sentence(judged, judged.decisions().get(0));
  }

  @Test
  void aVariantThatLosesAtEverySizeThatWasMeasuredWinsAtTheFullOne(@TempDir Path folder)
      throws IOException {
    RunFile.write(sized(1_000_000, 10_000_000, MORE_SHARDS).run(), folder.resolve("run.json"));
    JudgedRun judged = JudgedRun.of(RunFile.read(folder.resolve("run.json")));
    JsonNode summary = new ObjectMapper().readTree(JsonSummary.of(judged));
    JsonNode total = summary.at("/at_full_size/0");

    assertThat(summary.at("/comparisons/0/verdict").asText()).isEqualTo("slower");
    assertThat(sentence(judged))
        .startsWith("On Elasticsearch 8.19.21 at 10,000,000 documents, choose new")
        .endsWith("projected from up to 1,000,000 documents.");
    assertThat(summary.at("/decisions/0/documents").asLong()).isEqualTo(10_000_000);
    assertThat(summary.at("/decisions/0/projected").asBoolean()).isTrue();
    assertThat(6.1 / 10.5).isBetween(total.get("low").asDouble(), total.get("high").asDouble());
    assertThat(total.at("/requests/0/verdict").asText()).isEqualTo("faster");
    assertThat(total.at("/requests/0/baseline_value").asDouble())
        .isCloseTo(10.5e6, withinPercentage(20));
    assertThat(total.get("crosses_at").asLong()).isBetween(1_000_000L, 1_600_000L);
    assertThat(MarkdownSummary.of(judged)).contains("choose new", "It overtakes old at about");
    assertThat(Jsoup.parse(ReportPage.render(judged, true)).select(".decision figure").text())
        .contains("by size", "10,000,000, projected");
  }

  @Test
  void aProjectionThatReachesTooFarOrDoesNotHoldRecommendsNothing() {
    JudgedRun far = sized(1_000_000, 31_000_000, MORE_SHARDS).judged();
    JudgedRun broken =
        sized(
                1_000_000,
                5_000_000,
                List.of(new Costs(n -> 1 + n / 1e5, n -> n < 1e6 ? 1 + n / 1e5 : 1)))
            .judged();

    assertThat(sentence(far))
        .contains("not decided", "over 30 times", "a larger sample", "'grow'", "'copy_of'");
    assertThat(sentence(broken)).contains("not decided", "does not hold", "'copy_of'");
    assertThat(List.of(far, broken))
        .allSatisfy(
            judged -> {
              assertThat(judged.decisions().get(0).recommended()).isEmpty();
              assertThat(ReportPage.render(judged, true)).contains("by size");
            });
  }

  @Test
  void aGateAndAnExpectationJudgeAtTheFullSize() {
    List<Costs> unindexed = List.of(new Costs(n -> 1, n -> 0.6 + n / 3e6));
    GateTerms.Timed terms =
        new GateTerms.Timed("base", false, List.of(), List.of(), List.of(), List.of());
    ExperimentBuilder experiment = sized(1_000_000, 20_000_000, unindexed);

    assertThat(experiment.comparison().verdict()).isEqualTo(Verdict.FASTER);
    assertThat(JudgedRun.of(experiment.run().heldTo(terms)).status()).isEqualTo(Status.GATE_FAILED);
    assertThat(
            experiment
                .expect(
                    new Expectation.TimeRatio("r0", "new", null, null, 1.0),
                    new Expectation.Limit("r0", "new", Metric.TIME, null, 1e6))
                .judged()
                .expectations())
        .extracting(CheckedExpectation::result)
        .containsExactly(CheckedExpectation.Result.FAILED, CheckedExpectation.Result.FAILED);
  }

  @Test
  void aRateGivesTheProcessorsAndTheDisk() {
    ExperimentBuilder load =
        ExperimentBuilder.experiment().under(new WorkloadRun.FixedRate(4, 200, false, 0), Map.of());
    JudgedRun judged =
        SizedExperiment.of(load, 1_000_000, 10_000_000, 0.005, 1, MORE_SHARDS).judged();
    Sizing old = Sizing.all(judged.experiments().get(0).projections().get(0)).get(0);

    // 200 calls a second of 21 ms each.
    assertThat(old.processors().orElseThrow().ratio()).isCloseTo(4.2, withinPercentage(20));
    assertThat(old.disk().orElseThrow().holds(1e9)).isTrue();
    assertThat(ConsoleSummary.of(judged))
        .contains("For 200/s on 10,000,000 documents", "Busy processors");
  }

  @Test
  void everyOtherDecisionNamesItsSizeAndASweepItsEnds() {
    Supplier<ExperimentBuilder> plain =
        () ->
            ExperimentBuilder.comparing(
                MeasurementBuilder.about("old", 2), MeasurementBuilder.about("new", 1));

    assertThat(sentence(plain.get().judged())).endsWith("; measured on 400 documents.");
    assertThat(
            sentence(
                JudgedRun.of(
                    ExperimentBuilder.run(
                        false, plain.get().at("shards", 8), plain.get().at("shards", 2)))))
        .endsWith("says nothing of shards below 2 or above 8.");
  }
}
