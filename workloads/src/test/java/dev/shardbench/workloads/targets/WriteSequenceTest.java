package dev.shardbench.workloads.targets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteSequenceTest {
  private record Write(String id, String source, boolean update) {}

  @TempDir Path folder;

  private IndexPlan plan(double deleted) {
    DataSpec spec =
        new DataSpec(
            new Origin.Generated("orders", Map.of()),
            null,
            1000,
            1,
            null,
            deleted,
            false,
            List.of());
    return IndexPlan.of(
            Layout.DEFAULT, Map.of("orders", Dataset.prepare(spec, 1, folder)), Map.of())
        .get(0);
  }

  private static List<Write> list(WriteSequence sequence) {
    List<Write> writes = new ArrayList<>();
    sequence.forEach(
        (document, update) ->
            writes.add(new Write(document.id(), new String(document.source(), UTF_8), update)));
    return writes;
  }

  @ParameterizedTest
  @CsvSource({"0, 1000", "0.2, 1250", "0.75, 4000"})
  void anIngestWritesEachDocumentOnceAndUpdatesOnlyEarlierOnes(double updates, int count) {
    WriteSequence.Ingest ingest = new WriteSequence.Ingest(plan(0), updates);
    Map<String, String> index = new HashMap<>();

    for (Write write : list(ingest)) {
      assertThat(index.put(write.id(), write.source()))
          .isEqualTo(write.update() ? write.source() : null);
    }

    assertThat(index).hasSize(1000);
    assertThat(list(ingest)).hasSize(count).hasSize((int) ingest.count()).isEqualTo(list(ingest));
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 2000})
  void liveWritesAddNewIdsAndBringNoDeletedDocumentBack(int count) {
    IndexPlan plan = plan(0.3);
    Set<String> live = new HashSet<>();
    plan.forEachDocument(document -> live.add(document.deleted() ? "" : document.id()));
    WriteSequence sequence = new WriteSequence.Live(plan, count, 0.25);

    assertThat(list(sequence))
        .hasSize(count)
        .isEqualTo(list(sequence))
        .allMatch(write -> write.update() == live.contains(write.id()));
    assertThat(list(sequence))
        .filteredOn(write -> !write.update())
        .extracting(Write::id)
        .doesNotHaveDuplicates()
        .hasSize(count * 3 / 4);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "0.5, 2, 2", "25, 40, 100", "50000, 200, 200000"})
  void bulksAddUpToTheRate(double rate, int bulks, int documents) {
    List<Integer> sizes = new WritePlan("orders", rate, 0).bulkSizes(Duration.ofSeconds(4));

    assertThat(sizes).hasSize(bulks).allMatch(size -> size >= 1 && size <= 1000);
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(documents);
  }
}
