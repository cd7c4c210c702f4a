package dev.shardbench.reports;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Metric.Unit;
import dev.shardbench.reports.run.Metric.Use;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Metrics that the reports have no code for. */
class MetricReportTest {
  private static final Metric CPU = new Metric("cpu", "CPU time", Unit.NANOSECONDS, Use.COMPARED);
  private static final Metric DISK = new Metric("disk", "disk use", Unit.BYTES, Use.GATED);
  private static final Metric ROWS = new Metric("rows", "rows read", Unit.PER_SECOND, Use.COMPARED);
  private static final Metric HEAP = new Metric("heap", "live heap", Unit.BYTES, Use.SHOWN);
  private static final GateTerms.Timed GATE =
      new GateTerms.Timed("main", false, List.of(), List.of(), List.of(), List.of());

  @TempDir Path folder;

  @Test
  void eachGetsItsVerdictUnitAndWords() throws IOException {
    Report report = write(experiment(2e6).run());

    for (String text :
        List.of(report.console(), read("summary.md"), page().text(), read("junit.xml"))) {
      assertThat(text)
          .contains(
              "new is 3.00× slower than old on search by CPU time",
              "new is 2.00× smaller than old on search by disk use",
              "new is 4.00× slower than old on search by rows read")
          .doesNotContain("by live heap");
    }
    for (String text : List.of(report.console(), read("summary.md"), page().text())) {
      assertThat(text).contains("3.00 ms", "2.00 MB", "200/s", "1 smaller", "2 slower");
    }
    assertThat(report.console()).containsPattern("Value +Baseline's");
    assertThat(page().select("tr").eachText())
        .contains("CPU time 1.00 ms 3.00 ms", "Live heap 0 B 2.00 MB");
    JsonNode comparisons = new ObjectMapper().readTree(read("summary.json")).get("comparisons");
    assertThat(comparisons.findValuesAsText("metric"))
        .containsExactly("time", "cpu", "disk", "rows");
    assertThat(comparisons.findValuesAsText("verdict"))
        .containsExactly("equivalent", "slower", "faster", "slower");
    assertThat(comparisons.findValuesAsText("unit"))
        .containsExactly("nanoseconds", "nanoseconds", "bytes", "per_second");
    assertThat(comparisons.at("/3/ratio").asDouble()).isCloseTo(0.25, within(1e-9));
  }

  @Test
  void aGateJudgesOnlyTheGatedOnes() throws IOException {
    assertThat(write(experiment(2e6).run().heldTo(GATE)).exitStatus()).isZero();
    assertThat(page().select("tr").eachText()).contains("CPU time 1.00 ms 3.00 ms");

    RunRecord larger = experiment(6e6).run().heldTo(GATE);
    Report report = write(larger);
    assertThat(report.exitStatus()).isEqualTo(1);
    assertThat(report.console())
        .contains("Failed: trial: search by disk use on new", "disk +50.0%", "1.50× larger");
    assertThat(JudgedRun.of(larger).comparisons())
        .extracting(Comparison::metric)
        .containsExactly(Metric.TIME, DISK);
  }

  @Test
  void aSweepChartsThoseThatVary() throws IOException {
    write(ExperimentBuilder.run(false, experiment(2e6).at("n", 1), experiment(6e6).at("n", 2)));

    assertThat(page().select(".experiment > figure figcaption").stream().map(Element::ownText))
        .containsExactly(
            "search: time per call",
            "search: CPU time",
            "search: disk use",
            "search: rows read",
            "search: live heap");
    assertThat(page().select("tr").eachText()).contains("2 4.00 MB (1.00×) 6.00 MB (3.00×)");
  }

  @Test
  void zeroAndMissingValuesGiveNoRatio() throws IOException {
    assertThat(write(experiment(0).run()).console())
        .contains("disk use was 0 in some rounds", "0 MB");
    assertThat(
            write(comparing(about("old", 1), about("new", 1)).metrics(Metric.TIME, CPU, DISK).run())
                .console())
        .contains("no round was measured on both sides", "by disk use")
        .doesNotContain("by CPU time")
        .doesNotContain("NaN");
  }

  private static ExperimentBuilder experiment(double bytes) {
    return comparing(side("old", 1e6, 4e6, 800, 0), side("new", 3e6, bytes, 200, bytes))
        .metrics(Metric.TIME, CPU, DISK, ROWS, HEAP);
  }

  private static MeasurementBuilder side(
      String variant, double cpu, double disk, double rows, double heap) {
    return about(variant, 10)
        .metric(CPU, nanos -> cpu)
        .metric(DISK, nanos -> disk)
        .metric(ROWS, nanos -> rows)
        .metric(HEAP, nanos -> heap);
  }

  private Report write(RunRecord run) throws IOException {
    RunFile.write(run, folder.resolve(RunFile.NAME));
    Report report = Report.of(RunFile.read(folder.resolve(RunFile.NAME)));
    report.write(folder);
    return report;
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private Document page() throws IOException {
    return Jsoup.parse(read("report.html"));
  }
}
