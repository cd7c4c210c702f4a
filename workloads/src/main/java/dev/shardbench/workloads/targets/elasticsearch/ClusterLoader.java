package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.targets.IndexPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Creates an index on a cluster, fills it, and leaves it merged and idle. */
public record ClusterLoader(ClusterClient client, IndexPlan plan, String index) {

  /** Shorter than a proxy or a NAT lets a call wait. */
  private static final Duration MERGE_WAIT = Duration.ofSeconds(30);

  /** Loads the plan's index under its name with {@code prefix} in front. */
  public static IndexLayout load(Cluster cluster, IndexPlan plan, String prefix, boolean caches) {
    new IndexCreator(cluster.client(), plan, prefix)
        .create(caches, cluster instanceof ExistingCluster);
    return new ClusterLoader(cluster.client(), plan, prefix + plan.name()).load();
  }

  /** Into the index, which has been created. */
  IndexLayout load() {
    long start = System.nanoTime();
    fill();
    merge();
    double seconds = (System.nanoTime() - start) / 1e9;
    List<Long> loaded = countIfNested();
    delete();
    return finalLayout(seconds, loaded);
  }

  private void fill() {
    int segments = plan.segments() == null ? 1 : plan.segments();
    long perSegment = Math.max(1, (plan.data().documents() + segments - 1) / segments);
    try (BulkSender bulk = new BulkSender(client, index, plan)) {
      plan.forEachDocument(
          document -> {
            bulk.index(document);
            if (bulk.count() % perSegment == 0) {
              bulk.drain();
              upkeep().refresh();
            }
          });
      bulk.finish();
    }
    upkeep().refresh();
  }

  private void merge() {
    Integer segments = plan.segments();
    if (segments != null) {
      upkeep().forceMerge(segments, MERGE_WAIT);
      upkeep().refresh();
    }
    upkeep().awaitMerges(ClusterClient.DEFAULT_TIMEOUT);
  }

  /**
   * Each shard's live documents, where the statistics would count nested objects too; otherwise
   * none.
   */
  private List<Long> countIfNested() {
    if (MappingView.of(plan.data().mapping()).fields().stream()
        .noneMatch(field -> field.type().equals("nested"))) {
      return List.of();
    }
    return IntStream.range(0, plan.shards())
        .mapToObj(shard -> "_shards:" + shard)
        .map(shard -> client.call(c -> c.count(r -> r.index(index).preference(shard))).count())
        .toList();
  }

  private void delete() {
    try (BulkSender bulk = new BulkSender(client, index, plan)) {
      plan.forEachDeleted(bulk::delete);
      bulk.finish();
    }
    upkeep().refresh();
  }

  private IndexLayout finalLayout(double loadSeconds, List<Long> loaded) {
    upkeep().awaitMerges(ClusterClient.DEFAULT_TIMEOUT);
    upkeep().refresh();
    upkeep().flush();
    JsonNode stats =
        client.get("/" + index + "/_stats/docs,segments?level=shards").at("/indices/" + index);
    List<Long> live = countIfNested();
    List<ShardLayout> shards = new ArrayList<>();
    for (int shard = 0; shard < plan.shards(); shard++) {
      for (JsonNode copy : stats.at("/shards/" + shard)) {
        if (copy.at("/routing/primary").asBoolean()) {
          long documents = live.isEmpty() ? copy.at("/docs/count").asLong() : live.get(shard);
          long deleted =
              live.isEmpty() ? copy.at("/docs/deleted").asLong() : loaded.get(shard) - documents;
          shards.add(new ShardLayout(documents, deleted, copy.at("/segments/count").asInt()));
        }
      }
    }
    return new IndexLayout(plan.name(), loadSeconds, upkeep().bytes(plan.replicas()), shards);
  }

  private ClusterIndex upkeep() {
    return new ClusterIndex(client, index);
  }
}
