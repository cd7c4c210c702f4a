package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an exact gate counts, and how it reads the baselines of each format. */
class ExactGateTest {
  /** Key 0 has 50 documents, and each of the 39 others has one, or two where it is doubled. */
  private static final String BY_KEY =
      """
      data: {rows: {file: rows.ndjson}}
      variants: {engine: {target: engine, heap: 256m, fast_paths: none}}
      parameters: {key: {values: %s}}
      requests:
        by-key:
          index: rows
          body: {size: 0, query: {term: {key: "{{key}}"}}, aggs: {sum: {sum: {field: key}}}}
      """
          .formatted(IntStream.range(0, 40).boxed().toList());

  @TempDir Path folder;

  private Outcome gate(String experiment, Object... more) throws IOException {
    Path file = Files.writeString(folder.resolve("e.yaml"), experiment);
    return Outcome.of(
        Stream.concat(
                Stream.of("gate", file, "--counters", baseline(), "--out", folder.resolve("out")),
                Stream.of(more))
            .toArray());
  }

  private Path baseline() {
    return folder.resolve("counters.json");
  }

  private void writeRows(int doubled) throws IOException {
    Files.write(
        folder.resolve("rows.ndjson"),
        Stream.of(
                IntStream.generate(() -> 0).limit(50),
                IntStream.range(1, 40),
                IntStream.of(doubled).filter(key -> key > 0))
            .flatMapToInt(keys -> keys)
            .mapToObj(key -> "{\"key\": " + key + "}")
            .toList());
  }

  @Test
  void moreWorkForASmallValueFailsThoughTheLargestIsUnchanged() throws IOException {
    writeRows(0);
    gate(BY_KEY, "--update").hasStatus(0);
    writeRows(7);

    assertThat(gate(BY_KEY).hasStatus(1).out())
        .contains("total_documents_visited went from 89 to 90")
        .doesNotContain(" documents_visited");
  }

  /** Release 0.1.0 wrote this baseline for the same experiment. */
  @Test
  void aBaselineOfFormat1GatesOnItsTwentyValues() throws IOException {
    Files.copy(Path.of("src/test/resources/0.1.0/by-key-counters.json"), baseline());
    writeRows(7);
    gate(BY_KEY).hasStatus(0);
    assertThat(
            Outcome.json(folder.resolve("out/run.json"))
                .at("/experiments/0/requests/0/checkedValues/values")
                .asInt())
        .isEqualTo(20);

    assertThat(gate(BY_KEY.replace("heap:", "shards: 2, heap:")).hasStatus(1).out())
        .contains("shards_searched went from 1 to 2");
  }

  @Test
  void nowIsThatOfTheBaselineAndAnUpdateKeepsIt() throws IOException {
    String experiment =
        """
        data: {rows: {documents: [{day: "2020-01-01"}, {day: "2020-01-02"}, {day: "2020-03-01"}]}}
        variants: {engine: {target: engine, heap: 256m, fast_paths: none}}
        requests:
          past:
            index: rows
            body: {size: 0, query: {range: {day: {lte: now}}}, aggs: {last: {max: {field: day}}}}
        """;
    gate(experiment, "--update").hasStatus(0);
    ObjectNode stored = (ObjectNode) Outcome.json(baseline());
    assertThat(Instant.parse(stored.path("now").asText()))
        .isAfter(Instant.parse("2021-01-01T00:00:00Z"));
    Files.writeString(baseline(), stored.put("now", "2020-02-01T00:00:00Z").toString());

    assertThat(gate(experiment).hasStatus(1).out()).contains("documents_visited went from 3 to 2");
    gate(experiment, "--update").hasStatus(0);
    assertThat(baseline()).content().contains("2020-02-01T00:00:00Z");

    Files.writeString(baseline(), stored.put("now", "yesterday").toString());
    assertThat(gate(experiment).hasStatus(2).err()).contains("now is not an instant");
  }
}
