package dev.shardbench.reports.run;

import static dev.shardbench.reports.run.RunMigrationTest.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.text.JsonSummary;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real runs wrote these samples, which never change. Beside each record lies its summary. */
class StoredFormat2Test {
  private static final Path STORED = Path.of("src/test/resources/format-2");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** {@code run} has a search, an ingest and writes under load, and {@code gate} a failed gate. */
  @ParameterizedTest
  @ValueSource(strings = {"run", "gate"})
  void aRecordKeepsItsVerdicts(String name) throws IOException {
    RunRecord run = RunFile.read(STORED.resolve(name).resolve("run.json"));
    JsonNode then = JSON.readTree(STORED.resolve(name).resolve("summary.json").toFile());
    JsonNode now = JSON.readTree(JsonSummary.of(JudgedRun.of(run)));

    for (String key : List.of("status", "verdict", "answers", "metric", "samples")) {
      assertThat(now.findValues(key)).as(key).isNotEmpty().isEqualTo(then.findValues(key));
    }
    for (String key : List.of("ratio", "low", "high")) {
      assertThat(numbers(now, key)).as(key).containsExactly(numbers(then, key), within(1e-9));
    }
  }

  @Test
  void aCounterBaselineKeepsItsInstantAndTotals() throws IOException {
    CounterBaseline baseline = CounterBaseline.read(STORED.resolve("counters.json"));

    assertThat(baseline.instant()).contains(Instant.parse("2027-01-02T05:35:56Z"));
    assertThat(baseline.workloads().get(0).counters()).containsEntry("total_shards_searched", 10L);
  }
}
