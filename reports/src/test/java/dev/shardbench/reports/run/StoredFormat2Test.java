package dev.shardbench.reports.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real runs wrote these samples, which never change. Beside each record lies its summary. */
class StoredFormat2Test {
  private static final Path STORED = Path.of("src/test/resources/format-2");

  /** {@code run} has a search, an ingest and writes under load, and {@code gate} a failed gate. */
  @ParameterizedTest
  @ValueSource(strings = {"run", "gate"})
  void aRecordKeepsItsVerdicts(String name) throws IOException {
    RunRecord run = RunFile.read(STORED.resolve(name).resolve("run.json"));

    StoredSummary.assertSameVerdicts(run, STORED.resolve(name).resolve("summary.json"));
  }

  @Test
  void aCounterBaselineKeepsItsInstantAndTotals() throws IOException {
    CounterBaseline baseline = CounterBaseline.read(STORED.resolve("counters.json"));

    assertThat(baseline.instant()).contains(Instant.parse("2027-01-02T05:35:56Z"));
    assertThat(baseline.workloads().get(0).counters()).containsEntry("total_shards_searched", 10L);
  }
}
