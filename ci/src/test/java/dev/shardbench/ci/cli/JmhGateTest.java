package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmhGateTest {
  @TempDir Path folder;

  /** Three forks within 0.2% of the score, of two iterations each. */
  private static String result(String mode, String size, double score, String unit) {
    String forks =
        Stream.of(1 / 1.002, 1.0, 1.002)
            .map(wobble -> List.of(score * wobble * 0.9, score * wobble * 1.1))
            .toList()
            .toString();
    return """
        {"benchmark": "a.Sort.run", "mode": "%s", "threads": 1, "params": {"size": "%s"},
         "primaryMetric": {"scoreUnit": "%s", "rawData": %s}}
        """
        .formatted(mode, size, unit, forks);
  }

  private Outcome gate(String base, String candidate, Object... options) throws IOException {
    return Outcome.of(
        Stream.concat(
                Stream.of(
                    "gate",
                    "--jmh",
                    Files.writeString(folder.resolve("base.json"), "[" + base + "]"),
                    Files.writeString(folder.resolve("candidate.json"), "[" + candidate + "]"),
                    "--out",
                    folder.resolve("out")),
                Stream.of(options))
            .toArray());
  }

  private JsonNode summary() throws IOException {
    return Outcome.json(folder.resolve("out/summary.json"));
  }

  @Test
  void theDirectionFollowsTheMode() throws IOException {
    gate(result("thrpt", "1", 100, "ops/s"), result("thrpt", "1", 200, "ops/s")).hasStatus(0);
    assertThat(summary().at("/comparisons/0/verdict").asText()).isEqualTo("faster");
    gate(result("thrpt", "1", 200, "ops/s"), result("thrpt", "1", 0.1, "ops/ms")).hasStatus(1);
    assertThat(summary().at("/comparisons/0/ratio").asDouble()).isCloseTo(2, within(1e-9));
    gate(result("avgt", "1", 100, "s/op"), result("avgt", "1", 200, "s/op")).hasStatus(1);
  }

  @Test
  void unitsAreConvertedAndTheResultSaysThatItIsNotInterleaved() throws IOException {
    Outcome outcome =
        gate(result("avgt", "1", 990, "us/op"), result("avgt", "1", 1.01, "ms/op")).hasStatus(0);

    assertThat(summary().at("/gate/0/seen").asText()).startsWith("time +2.0%");
    assertThat(summary().path("interleaved").asBoolean(true)).isFalse();
    assertThat(
            List.of(
                outcome.out(),
                Files.readString(folder.resolve("out/summary.md")),
                Jsoup.parse(folder.resolve("out/report.html")).text()))
        .allMatch(text -> text.contains("Not interleaved"));
    gate(result("avgt", "1", 990, "us/op"), result("avgt", "1", 1.01, "ms/op"), "--margin", 0.01)
        .hasStatus(1);
  }

  @Test
  void eachModeAndSetOfParametersIsASeries() throws IOException {
    String steady =
        result("avgt", "large", 1000, "us/op") + "," + result("ss", "small", 5, "us/op") + ",";

    gate(
            steady + result("avgt", "small", 1, "us/op"),
            steady + result("avgt", "small", 1.2, "us/op"))
        .hasStatus(1);

    assertThat(summary().path("gate").findValuesAsText("result"))
        .containsExactly("failed", "passed", "passed");
    assertThat(summary().at("/gate/0/request").asText()).isEqualTo("a.Sort.run (avgt, size=small)");
  }

  @Test
  void aBenchmarkThatVanishedFailsTheGate() throws IOException {
    String kept = result("avgt", "1", 1, "us/op");
    assertThat(gate(kept + "," + result("avgt", "2", 1, "us/op"), kept).hasStatus(1).out())
        .contains("size=2", "only the base has it");
  }

  @Test
  void samplesAreWeightedByTheirCounts() throws IOException {
    String sampled =
        result("sample", "1", 1, "us/op")
            .replaceFirst("\"rawData\": .*]]", "\"rawDataHistogram\": [FORK, FORK]");

    gate(
            sampled.replace("FORK", "[[[1, 3], [5, 1]]]"),
            sampled.replace("FORK", "[[[2, 1]], [[4, 1]]]"))
        .hasStatus(1);

    assertThat(summary().at("/comparisons/0/ratio").asDouble()).isCloseTo(1.5, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      []             | has no fork's scores
      [[1], []]      | no score above 0 in fork 2
      [[1], [0]]     | no score above 0 in fork 2
      [["NaN"], [1]] | no score above 0 in fork 1
      [[1], [1]      | line 2: not JSON
      """)
  void resultsThatMeasuredNothingAreRefused(String forks, String cause) throws IOException {
    String sound = result("avgt", "1", 1, "us/op");
    assertThat(gate(sound, sound.replaceFirst("\\[\\[.*]]", forks)).hasStatus(2).err())
        .contains("candidate.json", cause);
  }

  private static String withForks(String size, String forks) {
    return result("avgt", size, 1, "us/op").replaceFirst("\\[\\[.*]]", forks);
  }

  @Test
  void aSeriesOfOneForkIsUndecidedAndSparesTheOthers() throws IOException {
    String single = withForks("1", "[[1]]") + ",";
    gate(single + result("avgt", "2", 1, "us/op"), single + result("avgt", "2", 2, "us/op"))
        .hasStatus(1);
    assertThat(summary().path("gate").findValuesAsText("result"))
        .containsExactly("failed", "undecided");
    String steady = single + result("avgt", "2", 1, "us/op");
    assertThat(gate(steady, steady).hasStatus(4).out())
        .contains("-f 2")
        .doesNotContain("gate passed");
    Outcome.of("report", folder.resolve("out/run.json")).hasStatus(4);
    gate(steady, steady, "--strict").hasStatus(1);
    gate(steady, steady, "--allow-undecided").hasStatus(0);
    Outcome.of("report", folder.resolve("out/run.json")).hasStatus(0);
  }

  @Test
  void repeatedRunsArePooledWithinAFileAndOverFiles() throws IOException {
    gate(
            withForks("1", "[[1]]") + "," + withForks("1", "[[1], [1]]"),
            withForks("1", "[[2]]") + "," + withForks("1", "[[8]]"))
        .hasStatus(4);
    assertThat(summary().at("/comparisons/0/ratio").asDouble()).isCloseTo(4, within(1e-9));
    Path base = folder.resolve("base.json");
    Path more =
        Files.writeString(
            folder.resolve("more.json"), "[" + withForks("1", "[[4], [4], [4]]") + "]");
    Outcome.of(
            "gate",
            "--jmh",
            base,
            folder.resolve("candidate.json") + "," + more,
            "--out",
            folder.resolve("out"))
        .hasStatus(1);
    assertThat(summary().at("/comparisons/0/samples").asInt()).isEqualTo(3);
    assertThat(
            Outcome.of("gate", "--jmh", base, more + "," + more, "--out", folder.resolve("out"))
                .hasStatus(2)
                .err())
        .contains("named twice");
  }

  @Test
  void acceptEntriesNameASeriesOrABenchmark() throws IOException {
    String base = result("avgt", "1", 1, "us/op") + "," + result("avgt", "2", 1, "us/op");
    String slower = result("avgt", "1", 1.2, "us/op");
    Path accept =
        Files.writeString(
            folder.resolve("accept.yaml"),
            """
    accept:
      - {request: a.Sort.run, up_to: 1.3, reason: It is stable now.}
      - {request: "a.Sort.run (avgt, size=2)", missing: true, reason: Dropped.}
    """);
    assertThat(gate(base, slower, "--accept", accept).hasStatus(0).out())
        .contains("because: It is stable now.", "because: Dropped.");
    gate(base, result("avgt", "1", 1.4, "us/op"), "--accept", accept).hasStatus(1);
    Files.writeString(accept, "accept: [{request: a.Sort.rum, up_to: 2, reason: x}]");
    assertThat(gate(base, slower, "--accept", accept).hasStatus(2).err())
        .contains("accept.yaml, line 1", "Did you mean 'a.Sort.run'?");
  }

  @Test
  void changesOfAllocationJdkAndOptionsAreReportedWithoutCredentials() throws IOException {
    String result =
        result("avgt", "1", 1, "us/op")
            .replace(
                "\"mode\"",
                """
    "jdkVersion": "%s", "jvmArgs": ["-ea", "-Xmx%s", "-Dpassword=hush%<s", "-javaagent:a.jar=key=hush%<s"],
    "secondaryMetrics": {"gc.alloc.rate.norm": {"score": %d}}, "mode"
    """);
    String console =
        gate(result.formatted("17.0.9", "1g", 64), result.formatted("21.0.1", "2g", 6400))
            .hasStatus(0)
            .out();
    List<String> texts = new ArrayList<>(List.of(console));
    for (String name :
        List.of("run.json", "report.html", "summary.md", "summary.json", "junit.xml")) {
      texts.add(Files.readString(folder.resolve("out/" + name)));
    }
    assertThat(texts)
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "allocation went from 64 B to 6.40 kB",
                        "JDK went from 17.0.9 to 21.0.1",
                        "-Xmx1g -Dpassword=…",
                        "-Xmx2g")
                    .doesNotContain("hush"));
    assertThat(
            gate(result.formatted("17", "1g", 6400), result.formatted("17", "1g", 6410))
                .hasStatus(0)
                .out())
        .doesNotContain("went from");
  }

  @Test
  void aFolderOfRunsBecomesAHistory() throws IOException {
    assertThat(Outcome.of("report", folder).hasStatus(2).err()).contains("holds no run.json");
    gate(result("avgt", "<b>", 1, "us/op"), result("avgt", "<b>", 3, "us/op")).hasStatus(1);
    Files.move(folder.resolve("out"), folder.resolve("first"));
    gate(result("avgt", "<b>", 1, "us/op"), result("avgt", "<b>", 0.5, "us/op")).hasStatus(0);

    Outcome.of("report", folder).hasStatus(0);

    assertThat(Jsoup.parse(folder.resolve("history.html")).select("figure").text())
        .containsSubsequence("size=<b>", "3.00× (slower)", "0.500× (faster)");
  }
}
