package dev.shardbench.workloads.targets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.operation.WriteMix;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteSequenceTest {
  private record Write(String id, String source, WriteMix.Kind kind, long after) {
    boolean update() {
      return kind == WriteMix.Kind.UPDATE;
    }
  }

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
        each ->
            writes.add(
                new Write(
                    each.document().id(),
                    new String(each.document().source(), UTF_8),
                    each.kind(),
                    each.after())));
    return writes;
  }

  @ParameterizedTest
  @CsvSource({"0, 1000", "0.2, 1250", "0.75, 4000"})
  void anIngestWritesEachDocumentOnceAndUpdatesOnlyEarlierOnes(double updates, int count) {
    WriteSequence.Ingest ingest = new WriteSequence.Ingest(plan(0), new WriteMix(updates, 0, 0));
    Map<String, String> index = new HashMap<>();

    for (Write write : list(ingest)) {
      assertThat(index.put(write.id(), write.source()))
          .isEqualTo(write.update() ? write.source() : null);
    }

    assertThat(index).hasSize(1000);
    assertThat(list(ingest)).hasSize(count).hasSize((int) ingest.count()).isEqualTo(list(ingest));
  }

  @Test
  void anIngestChangesEachDocumentAtMostOnceAndNamesTheWriteThatAddedIt() {
    WriteSequence.Ingest ingest = new WriteSequence.Ingest(plan(0), new WriteMix(0.1, 0.15, 0.25));
    List<Write> writes = list(ingest);

    assertThat(
            writes.stream()
                .collect(Collectors.groupingBy(each -> each.kind().name(), Collectors.counting())))
        .isEqualTo(Map.of("ADD", 1000L, "UPDATE", 200L, "PARTIAL_UPDATE", 300L, "DELETE", 500L));
    assertThat(ingest.documents()).isEqualTo(500);
    assertThat(writes)
        .filteredOn(each -> each.kind() != WriteMix.Kind.ADD)
        .allMatch(
            each ->
                writes.get((int) each.after()).id().equals(each.id())
                    && each.after() < writes.indexOf(each))
        .extracting(Write::id)
        .doesNotHaveDuplicates();
  }

  @Test
  void aPartialUpdateChangesOneValueAndNoRoutingField() throws IOException {
    IndexPlan plan = plan(0);
    ObjectMapper json = new ObjectMapper();
    Map<String, JsonNode> loaded = new HashMap<>();
    plan.forEachDocument(document -> loaded.put(document.id(), json.readTree(document.source())));
    List<Write> writes =
        list(new WriteSequence.Live(plan, 3000, new WriteMix(0, 0.2, 0.1), Set.of("amount")));

    List<Write> updates =
        writes.stream().filter(each -> each.kind() == WriteMix.Kind.PARTIAL_UPDATE).toList();
    assertThat(updates).hasSize(600);
    for (Write each : updates) {
      JsonNode change = json.readTree(each.source()).get("doc");
      String field = change.fieldNames().next();
      assertThat(change).hasSize(1);
      assertThat(field).isNotEqualTo("amount");
      assertThat(change.get(field)).isNotEqualTo(loaded.get(each.id()).get(field));
    }
    assertThat(writes).extracting(Write::id).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 2000})
  void liveWritesAddNewIdsAndBringNoDeletedDocumentBack(int count) {
    IndexPlan plan = plan(0.3);
    Set<String> live = new HashSet<>();
    plan.forEachDocument(document -> live.add(document.deleted() ? "" : document.id()));
    WriteSequence sequence =
        new WriteSequence.Live(plan, count, new WriteMix(0.25, 0, 0), Set.of());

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
    List<Integer> sizes =
        new WritePlan("orders", rate, WriteMix.NONE, Set.of()).bulkSizes(Duration.ofSeconds(4));

    assertThat(sizes).hasSize(bulks).allMatch(size -> size >= 1 && size <= 1000);
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(documents);
  }
}
