package dev.shardbench.reports;

import static dev.shardbench.reports.ExperimentBuilder.experiment;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadReportTest {
  @TempDir Path folder;

  @Test
  void moreThroughputIsFasterEvenWhereLatencyIsSlower() throws IOException {
    Report report = write(point(null, 500, 1000, Saturation.NONE).run());

    assertThat(report.console())
        .contains(
            "new is 2.00× faster than old on mix by throughput", "1,000/s", "rate: closed loop")
        .contains("mix by p95 service time")
        .doesNotContain("latency", "saturated", "not checked");
    JsonNode summary = new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
    Map<String, JsonNode> byName = new HashMap<>();
    summary
        .get("comparisons")
        .forEach(c -> byName.put(c.get("request").asText() + " " + c.get("metric").asText(), c));
    assertThat(byName)
        .containsOnlyKeys(
            "mix time", "mix p95", "mix throughput", "a time", "a p95", "../b time", "../b p95");
    assertThat(byName.get("mix throughput").get("ratio").doubleValue()).isCloseTo(2, within(1e-9));
    assertThat(byName.get("mix throughput").get("verdict").asText()).isEqualTo("faster");
    assertThat(byName.get("mix p95").get("verdict").asText()).isEqualTo("slower");
    assertThat(summary.get("confidence").doubleValue()).isCloseTo(1 - 0.025 / 6, within(1e-12));
    assertThat(byName.get("mix time").get("level").doubleValue()).isCloseTo(0.975, within(1e-12));
    assertThat(summary.get("overall")).isEmpty();
  }

  @Test
  void aSweepOverRatesMarksSaturationAndDrawsLatencyAgainstThroughput() throws IOException {
    Report report =
        write(
            ExperimentBuilder.run(
                false,
                point(100.0, 100, 100, Saturation.NONE).at("rate", 100),
                point(1000.0, 1000, 640, Saturation.SERVER).at("rate", 1000),
                point(9000.0, 9000, 700, Saturation.DRIVER).at("rate", 9000)));

    assertThat(report.console())
        .contains("new at rate = 1,000 was saturated, achieving 640/s of 1,000/s.")
        .contains("achieving 700/s of 9,000/s; Shardbench's own driver was the limit")
        .contains("clients: 4 · rate: 9,000/s, Poisson · mix: a 75%, ../b 25%")
        .doesNotContain("old was saturated", "rate = 100 was");
    Document page = Jsoup.parse(folder.resolve("report.html"));
    assertThat(page.select("figcaption").stream().map(Element::ownText))
        .contains(
            "mix: p95 latency against throughput",
            "Latency by percentile",
            "Service time by percentile");
    assertThat(page.select("tr").eachText())
        .contains(
            "1,000 6.00 ms at 1,000/s 9.00 ms at 640/s, saturated",
            "Mean latency 2.00 ms 3.00 ms",
            "Mean service time 1.00 ms 1.50 ms");
  }

  @Test
  void histogramsAreSavedAsLogsThatHdrHistogramReads() throws IOException {
    write(point(100.0, 100, 100, Saturation.NONE).run());

    Path logs = folder.resolve("histograms");
    assertThat(logs.toFile().list()).hasSize(12).contains("1.6-trial-___b-new-service.hlog");
    try (HistogramLogReader reader =
        new HistogramLogReader(logs.resolve("1.1-trial-mix-old-latency.hlog").toFile())) {
      assertThat(((Histogram) reader.nextIntervalHistogram()).getTotalCount()).isEqualTo(400);
    }
  }

  @Test
  void aMixIsInvalidIfOneOfItsRequestsIs() {
    JudgedRun run =
        point(null, 1, 1, Saturation.NONE)
            .request(
                "c", about("old", 1), about("new", 1).differs(new Difference("hits", "1", "2")))
            .judged();

    assertThat(run.comparisons())
        .filteredOn(comparison -> comparison.variant().isMix())
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.INVALID, Verdict.INVALID, Verdict.INVALID);
  }

  private static ExperimentBuilder point(
      Double rate, double old, double achieved, Saturation saturation) {
    Map<String, Double> mix = new LinkedHashMap<>();
    mix.put("a", 3.0);
    mix.put("../b", 1.0);
    ExperimentBuilder experiment =
        experiment()
            .under(
                rate == null
                    ? new WorkloadRun.ClosedLoop(4)
                    : new WorkloadRun.FixedRate(4, rate, true, 0),
                mix);
    for (String request : List.of(WorkloadRun.Mix.NAME, "a", "../b")) {
      MeasurementBuilder variant = about("new", 3).underLoad(achieved, saturation);
      experiment.request(
          request,
          about("old", 2).underLoad(old, Saturation.NONE),
          request.equals(WorkloadRun.Mix.NAME) ? variant.unchecked() : variant);
    }
    return experiment;
  }

  /** Goes through run.json, so that the records of load are read back too. */
  private Report write(RunRecord run) throws IOException {
    RunFile.write(run, folder.resolve(RunFile.NAME));
    Report report = Report.of(RunFile.read(folder.resolve(RunFile.NAME)));
    report.write(folder);
    return report;
  }

  @Test
  void aSaturatedSideHasNoLatencyVerdict() throws IOException {
    Report report =
        write(
            point(1000.0, 1000, 500, Saturation.SERVER)
                .request("c", about("old", 2), about("new", 2))
                .expect(new Expectation.TimeRatio("a", "new", null, null, 9.0))
                .run());
    JsonNode summary = new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
    assertThat(summary.get("comparisons"))
        .hasSize(9)
        .allSatisfy(
            each -> {
              boolean throughput = each.get("metric").asText().equals("throughput");
              assertThat(each.get("verdict").asText())
                  .isEqualTo(throughput ? "slower" : "saturated");
              assertThat(each.hasNonNull("ratio")).isEqualTo(throughput);
            });
    assertThat(summary.at("/overall/0/verdict").asText()).isEqualTo("saturated");
    assertThat(report.exitStatus()).isEqualTo(4);
  }

  @Test
  void aMixHasTheLowestOverlapOfItsRequests() {
    ExperimentBuilder load = point(null, 1, 1, Saturation.NONE);
    for (double overlap : List.of(0.9, 0.8, 0.95)) {
      load.request(
          "ranked " + overlap,
          about("old", 1),
          about("new", 1)
              .answers(
                  "old",
                  new AnswerCheck(
                      AnswerCheck.Status.SIMILAR, List.of(), List.of(), overlap, false)));
    }
    assertThat(load.judged().comparisons())
        .filteredOn(each -> each.variant().isMix())
        .extracting(each -> each.answers().overlap())
        .containsExactly(0.8, 0.8, 0.8);
  }

  @Test
  void aGateOnTheHighestRateIsUndecidedWhereTheAnswersWereNotChecked() {
    AnswerCheck unchecked = new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of());
    Function<AnswerCheck, Integer> status =
        answers ->
            Report.of(
                    experiment()
                        .under(
                            new WorkloadRun.HighestRate(
                                4, new LatencyLimit(Map.of("p99", 100L)), false, 0),
                            Map.of("search", 1.0))
                        .request(
                            WorkloadRun.Mix.NAME,
                            highest("old", 20, Sample.Outcome.MEASURED),
                            highest("new", 10, Sample.Outcome.MEASURED))
                        .request(
                            "search", about("old", 20), about("new", 10).answers("old", answers))
                        .metrics(Metric.TIME.withUse(Metric.Use.SHOWN), Metric.HIGHEST_RATE)
                        .expect(
                            new Expectation.Limit(
                                WorkloadRun.Mix.NAME, "new", Metric.HIGHEST_RATE, 80.0, null))
                        .run()
                        .heldTo(
                            new GateTerms.Timed(
                                "main", false, List.of(), List.of(), List.of(), List.of())))
                .exitStatus();

    assertThat(status.apply(new AnswerCheck(AnswerCheck.Status.EQUAL, List.of(), List.of())))
        .isZero();
    assertThat(status.apply(unchecked)).isEqualTo(4);
  }

  private static MeasurementBuilder highest(String variant, double millis, Sample.Outcome outcome) {
    return about(variant, millis)
        .underLoad(1000 / millis, Saturation.NONE)
        .metric(Metric.HIGHEST_RATE, nanos -> outcome == Sample.Outcome.MEASURED ? 1e9 / nanos : 0)
        .samples(each -> each.with(outcome));
  }

  @ParameterizedTest
  @CsvSource({
    "MEASURED, 'new is 2.00× faster than old on mix by highest rate', 0",
    "REJECTED, new rejects calls (HTTP 429) at every rate, 1",
    "DRIVER_LIMITED, own driver was the limit, 4",
    "OVER_LIMIT, new keeps the latency limit at no rate, 1"
  })
  void theHighestRateHasARatioOrSaysWhyNot(Sample.Outcome outcome, String sentence, int status) {
    Report report =
        Report.of(
            experiment()
                .under(
                    new WorkloadRun.HighestRate(4, new LatencyLimit(Map.of("p99", 100L)), false, 0),
                    Map.of("search", 1.0))
                .request(
                    WorkloadRun.Mix.NAME,
                    highest("old", 20, Sample.Outcome.MEASURED),
                    highest("new", 10, outcome))
                .metrics(Metric.TIME.withUse(Metric.Use.SHOWN), Metric.HIGHEST_RATE)
                .expect(
                    new Expectation.Limit(
                        WorkloadRun.Mix.NAME, "new", Metric.HIGHEST_RATE, 80.0, null))
                .run());

    assertThat(report.console()).contains(sentence, "50.0/s");
    assertThat(report.console().contains("100/s")).isEqualTo(outcome == Sample.Outcome.MEASURED);
    assertThat(report.exitStatus()).isEqualTo(status);
  }
}
