package dev.shardbench.workloads.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IndexGroupTest {
  @Test
  void groupsAreBoundedHoldEveryIndexOnceAndKeepTheNewestAlone() {
    for (int shards : List.of(1, 5, 30, 200)) {
      Map<String, Long> documents = new LinkedHashMap<>();
      for (int count = 1; count <= 800; count++) {
        documents.put(".ds-logs-" + (900_000 - count), 10L);

        List<IndexGroup> groups = IndexGroup.of("logs", documents, index -> shards);

        assertThat(groups.stream().flatMap(group -> group.indices().stream()).toList())
            .isEqualTo(List.copyOf(documents.keySet()));
        assertThat(groups.stream().mapToLong(IndexGroup::documents).sum()).isEqualTo(10L * count);
        assertThat(groups).hasSize(Math.min(count, Math.max(2, Math.min(12, 72 / shards))));
        assertThat(groups.get(0).indices()).hasSize(1);
        assertThat(groups.get(0).entry()).isEqualTo(count == 1 ? "logs" : "logs-899999");
      }
    }
  }
}
