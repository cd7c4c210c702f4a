package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Without --verbose, a run's results fit 40 lines of 120 columns. */
class OneScreenTest {
  @TempDir Path folder;

  private List<String> lines(int status, String candidate) throws IOException {
    StringBuilder experiment =
        new StringBuilder(
            """
            data: {weather: {generate: {name: weather, documents: 500}}}
            variants:
              today: {target: engine, heap: 256m}
              %s: {target: engine, heap: 256m, fast_paths: none}
            requests:
            """
                .formatted("candidate".repeat(8)));
    for (int i = 0; i < 45; i++) {
      experiment.append(
          "  %s-%d: {index: weather, weight: %d, body: {size: 1}, %s}\n"
              .formatted("a-long-name".repeat(12), i, i + 1, candidate));
    }
    Path file = Files.writeString(folder.resolve("e.yaml"), experiment);
    List<String> lines =
        Outcome.onOneScreen("run", file, "--quick", "--out", folder.resolve("out"))
            .hasStatus(status)
            .out()
            .lines()
            .toList();
    assertThat(lines)
        .hasSizeBetween(20, 40)
        .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(120));
    assertThat(lines.get(lines.size() - 1))
        .isEqualTo("Report: " + folder.resolve("out/report.html"));
    assertThat(lines.subList(lines.size() - 12, lines.size()))
        .anySatisfy(line -> assertThat(line).startsWith("  On Shardbench engine"));
    return lines;
  }

  @Test
  void aCaveatOfAllRequestsIsSaidOnce() throws IOException {
    List<String> lines = lines(0, "answers: {may_differ: the ranking is new}");

    assertThat(String.join("", lines).replaceAll(" +", " "))
        .containsOnlyOnce("the ranking is new")
        .contains("and alike on 44 more");
    assertThat(Outcome.of("report", folder.resolve("out/run.json")).out().lines())
        .hasSizeGreaterThan(90);
  }

  @Test
  void manyFaultsLeaveRoomForTheDecision() throws IOException {
    String differs = "per_variant: {today: {body: {size: 1, query: {term: {element: TMAX}}}}}";

    assertThat(String.join("\n", lines(3, differs)))
        .contains("! The answers differ", "There are 45 problems.");
  }
}
