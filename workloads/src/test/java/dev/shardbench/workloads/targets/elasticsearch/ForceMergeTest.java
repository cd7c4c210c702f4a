package dev.shardbench.workloads.targets.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForceMergeTest {
  /** With so high a demand for free space, the server takes any disk for full. */
  @Test
  void aMergeThatNeverStartsEndsTheLoad() throws InterruptedException {
    ClusterClient client = TestCluster.get().client();
    ClusterIndex index = new ClusterIndex(client, "unmerged");
    TestCluster.bulk("/unmerged", "{\"index\":{}}\n{\"n\":1}\n");
    TestCluster.bulk("/unmerged", "{\"index\":{}}\n{\"n\":2}\n");
    Map<String, JsonNode> full = new HashMap<>();
    full.put("indices.merge.disk.watermark.high", TextNode.valueOf("1000tb"));
    full.put("indices.merge.disk.check_interval", TextNode.valueOf("50ms"));
    try {
      client.useSettings(Map.copyOf(full));
      Thread.sleep(500);

      assertThatThrownBy(() -> index.forceMerge(1, Duration.ofMillis(100)))
          .isInstanceOf(ServerException.class)
          .hasMessageContainingAll("does not start merging unmerged", "95% full");

      // As the servers that we start have it.
      full.put("indices.merge.disk.watermark.high", TextNode.valueOf("100%"));
      client.useSettings(Map.copyOf(full));
      index.forceMerge(1, Duration.ofSeconds(5));
      assertThat(index.statistics().merges()).isEqualTo(1);
    } finally {
      client.useSettings(Map.of());
      TestCluster.delete("unmerged");
    }
  }
}
