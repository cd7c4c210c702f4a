package dev.shardbench.reports;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.ExperimentBuilder.experiment;
import static dev.shardbench.reports.ExperimentBuilder.variant;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String MARKUP = "<script>alert(1)</script>\"'><img src=x> | [a](b)";

  @TempDir Path folder;

  @Test
  void everyFormGivesTheSameVerdictAndReason() throws IOException {
    Report report =
        write(
            comparing(
                    about("old", 10).counter("shards_searched", 5),
                    about("new", 5).counter("shards_searched", 1))
                .expect(new Expectation.Counter("search", "old", "shards_searched", null, 1.0))
                .run());

    assertThat(report.exitStatus()).isEqualTo(1);
    for (String text : List.of(report.console(), read("summary.md"), pageText())) {
      assertThat(text)
          .contains("new is 2.00× faster than old on search (1.99× to 2.02×)")
          .contains("searched 1 shard instead of 5")
          .contains("Expected shards_searched at most 1 for old on search, but saw 5");
    }
    JsonNode comparison = summary().at("/comparisons/0");
    assertThat(comparison.toString())
        .startsWith(
            """
            {"experiment":"trial","point":null,"request":"search","variant":"new","baseline":"old",""");
    assertThat(comparison.get("ratio").doubleValue()).isCloseTo(0.5, within(1e-9));
    assertThat(comparison.get("low").doubleValue()).isBetween(0.49, 0.499);
    assertThat(comparison.get("high").doubleValue()).isBetween(0.501, 0.51);
    assertThat(comparison.get("verdict").textValue()).isEqualTo("faster");
  }

  @Test
  void aQuickRunShowsTheRatioButNoRoundsToSettle() throws IOException {
    Report report =
        write(ExperimentBuilder.run(true, comparing(timed("old", 1, 7), timed("new", 2, 2))));

    assertThat(report.console()).contains("looks 2.00× faster").doesNotContain("settle");
    assertThat(summary().at("/comparisons/0/samples_to_settle").isNull()).isTrue();
  }

  @Test
  void differentAnswersAreShownAndGiveNoRatio() throws IOException {
    Difference total = new Difference("hits.total.value", "1207", "3390");
    Report report =
        write(comparing(about("old", 10), about("new", 5).differs(total)).at("shards", 4).run());

    assertThat(report.exitStatus()).isEqualTo(3);
    for (String text : List.of(report.console(), pageText())) {
      assertThat(text).contains("hits.total.value", "1207", "3390").doesNotContain("2.00×");
    }
    assertThat(summary().at("/comparisons/0/ratio").isNull()).isTrue();
    assertThat(summary().at("/comparisons/0/point").intValue()).isEqualTo(4);
  }

  @Test
  void usersTextStaysText() throws IOException {
    String text = MARKUP + "\u001b[2J\u0007\r\n# heading";
    Report report = write(ExperimentBuilder.run(false, hostile(text, text), hostile(text, "")));

    Document page = Jsoup.parse(read("report.html"));
    assertThat(page.select("script, link, img:not([src^=data:]), a:not([href^=#])")).isEmpty();
    assertThat(page.selectFirst("h1").text()).contains(MARKUP);
    assertThat(page.selectFirst(".fault td").text()).contains(MARKUP);
    assertThat(read("summary.md")).doesNotContain("<script", "<img", "[a](b)", "\n# heading");
    assertThat(report.console()).contains(MARKUP).doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
    assertThat(summary().at("/comparisons/0/experiment").textValue()).isEqualTo(text);
  }

  private static ExperimentBuilder hostile(String text, String point) {
    return experiment()
        .called(text)
        .at(text, point)
        .variants(variant("old", "a"), variant(text, "a", "old"))
        .request(
            text,
            about("old", 2).path(text, "general", null),
            about(text, 1)
                .path(text, text, null)
                .counter(text, 1)
                .note(text)
                .request(text)
                .realCalls(text + "!"))
        .request("wrong", about("old", 2), about(text, 1).differs(new Difference(text, text, text)))
        .expect(new Expectation.Counter(text, text, text + "s", null, 1.0));
  }

  @Test
  void thinRunsNeverShowZeroOrNotANumber() throws IOException {
    UnaryOperator<Sample> idle = each -> MeasurementBuilder.sample(0, each.round(), 0, 0);
    Report report =
        write(
            ExperimentBuilder.run(
                false,
                comparing(timed("old", 1).calls(1), timed("new", 2).calls(0)),
                comparing(about("old", 1).samples(idle), timed("new")),
                comparing(about("old", 3)),
                experiment().variants().endedBy(Failure.Kind.INPUT, "no such file")));

    assertThat(report.exitStatus()).isEqualTo(2);
    for (String text : List.of(report.console(), read("summary.md"), pageText())) {
      assertThat(text)
          .contains("only one round", "no timed calls", "3.00 ms", "Ended early")
          .doesNotContain("NaN", "Infinity", "null", " 0 ns");
    }
    assertThat(summary().findValues("ratio")).hasSize(2).allMatch(JsonNode::isNull);
  }

  @Test
  void longSweepsAndManyRoundsAreDrawn() throws IOException {
    double[] times = IntStream.rangeClosed(1, 300).mapToDouble(i -> 1 + i % 7).toArray();
    ExperimentBuilder[] points =
        Stream.of(0, 0, 0.5, -3, 1e9)
            .map(x -> comparing(timed("old", times), about("new", 5)).at("x", x))
            .toArray(ExperimentBuilder[]::new);

    write(ExperimentBuilder.run(false, points));

    assertThat(summary().at("/comparisons").findValuesAsText("point"))
        .containsExactly("0", "0", "0.5", "-3", "1.0E9");
    assertThat(pageText()).contains("300 7.00 ms");
  }

  @Test
  void postedSummariesGivePlacesAndNoValues() throws IOException {
    Report report =
        write(
            ExperimentBuilder.run(
                false,
                comparing(
                        about("old", 1),
                        about("new", 1)
                            .answers(
                                "old",
                                new AnswerCheck(
                                    AnswerCheck.Status.DIFFERENT,
                                    List.of(
                                        new Difference(
                                            "tenants[secret1].doc_count",
                                            "tenants[].doc_count",
                                            "secret2",
                                            "secret3"),
                                        new Difference("secret4", "", "1", "2")),
                                    List.of())))
                    .request(
                        "told",
                        about("old", 1),
                        timed("new")
                            .problem(
                                new Problem(
                                    Problem.Kind.FAILED, "cannot parse secret5", "HTTP 400")))
                    .request(
                        "untold",
                        timed("new").problem(new Problem(Problem.Kind.FAILED, "secret6", "")))
                    .expect(new Expectation.TimeRatio("told", "new", null, null, 1.0)),
                experiment().called("other").endedBy(Failure.Kind.INPUT, "secret7")));
    for (String text : List.of(read("summary.md").replace("\\", ""), read("junit.xml"))) {
      assertThat(text)
          .contains(
              "tenants[].doc_count, and 1 more difference",
              "HTTP 400",
              "Ended early: bad input",
              "report.html")
          .doesNotContain("secret");
    }
    for (String text : List.of(report.console(), pageText())) {
      assertThat(text)
          .contains("secret1", "secret2", "secret3", "secret4", "secret5", "secret6", "secret7");
    }
  }

  @Test
  void similarAnswersShowTheirOverlapBesideTheRatio() throws IOException {
    Report report =
        write(
            comparing(
                    about("old", 10),
                    about("new", 5)
                        .answers(
                            "old",
                            new AnswerCheck(
                                AnswerCheck.Status.SIMILAR, List.of(), List.of(), 0.875, false)))
                .run());
    assertThat(report.exitStatus()).isZero();
    assertThat(summary().at("/comparisons/0/answers").asText()).isEqualTo("similar");
    assertThat(summary().at("/comparisons/0/overlap").asDouble()).isEqualTo(0.875);
    for (String text : everyText(report)) {
      assertThat(text).contains("faster", "answers similar, overlap 87.5%").doesNotContain("equal");
    }
  }

  @Test
  void emptyRequestsAreNamedTogetherAndSpareTheOthers() throws IOException {
    ExperimentBuilder experiment = comparing(about("old", 10), about("new", 5));
    for (String name : List.of("none", "nil")) {
      experiment.request(
          name,
          timed("old").problem(Problem.Kind.EMPTY, "no hits"),
          timed("new").unchecked().problem(Problem.Kind.EMPTY, "no hits"));
    }
    Report report = write(experiment.run());
    assertThat(report.exitStatus()).isEqualTo(2);
    assertThat(summary().get("comparisons").findValuesAsText("verdict"))
        .containsExactly("empty", "empty", "faster");
    assertThat(summary().get("problems")).hasSize(1);
    for (String text : everyText(report)) {
      assertThat(text)
          .contains("were not timed: none, nil.")
          .doesNotContainIgnoringCase("unfinished", "ended early");
    }
    assertThat(read("junit.xml")).contains("<failure");
  }

  @Test
  void aLeftoverIsInEverySummaryWithItsRemoval() throws IOException {
    Report report =
        write(
            ExperimentBuilder.with(
                comparing(about("old", 10), about("new", 5)).run(),
                false,
                new Leftover("localhost:9200", "the index ours", "DELETE /ours", "HTTP 503")));
    assertThat(report.exitStatus()).isEqualTo(2);
    for (String text : everyText(report)) {
      assertThat(text).contains("Still on localhost:9200: the index ours", "DELETE /ours");
    }
    assertThat(read("junit.xml")).contains("<failure");
  }

  @Test
  void aCallThatFailsInMidRunSpoilsOnlyItsOwnComparisons() throws IOException {
    Report report =
        write(
            comparing(about("old", 10), about("new", 5))
                .request(
                    "broken",
                    about("old", 10),
                    timed("new", 7, 7, 7).problem(Problem.Kind.FAILED, "HTTP 503"))
                .request("alone", timed("new", 7, 7).problem(Problem.Kind.FAILED, "HTTP 503"))
                .run());
    assertThat(report.exitStatus()).isEqualTo(3);
    assertThat(summary().get("comparisons").findValuesAsText("verdict"))
        .containsExactly("invalid", "faster");
    assertThat(report.console()).doesNotContain("7.00 ms");
  }

  @Test
  void onlyThePageShowsARealCall() throws IOException {
    write(
        comparing(
                about("old", 10),
                about("new", 5).request("{{user}}").realCalls("secret1", "secret2"))
            .run());
    assertThat(pageText())
        .contains("As sent to new secret1 As written for new {{user}}")
        .doesNotContain("secret2");
    assertThat(read("summary.md") + read("junit.xml")).doesNotContain("secret");
  }

  private List<String> everyText(Report report) throws IOException {
    return List.of(
        report.console(), pageText(), read("summary.md"), read("summary.json"), read("junit.xml"));
  }

  private Report write(RunRecord run) throws IOException {
    Report report = Report.of(run);
    assertThat(report.write(folder)).isEqualTo(folder.resolve("report.html"));
    return report;
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private String pageText() throws IOException {
    return Jsoup.parse(read("report.html")).text();
  }

  private JsonNode summary() throws IOException {
    return new ObjectMapper().readTree(read("summary.json"));
  }
}
