package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.targets.IndexPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Creates an index on a cluster, fills it, and leaves it merged and idle. */
public record ClusterLoader(ClusterClient client, IndexPlan plan, String index) {

  /** Loads the plan's index under its name with {@code prefix} in front. */
  public static IndexLayout load(
      ClusterClient client, IndexPlan plan, String prefix, boolean caches) {
    ClusterLoader loader = new ClusterLoader(client, plan, prefix + plan.name());
    loader.create(caches);
    long start = System.nanoTime();
    loader.fill();
    loader.merge();
    double seconds = (System.nanoTime() - start) / 1e9;
    loader.delete();
    return loader.finalLayout(seconds);
  }

  private void create(boolean caches) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    ObjectNode settings =
        body.putObject("settings")
            .put("number_of_shards", plan.shards())
            .put("number_of_replicas", plan.replicas())
            .put("refresh_interval", "-1")
            .put("requests.cache.enable", caches)
            .put("queries.cache.enabled", caches);
    if (plan.segments() != null && plan.segments() > 1) {
      // Background merges would otherwise leave fewer segments than were asked for.
      settings.put("merge.policy.segments_per_tier", 10 + 4 * plan.segments());
    }
    settings.setAll(plan.settings());
    ObjectNode mapping = plan.data().mapping().deepCopy();
    if (plan.routeBy() != null && settings.path("routing_partition_size").asInt() > 1) {
      // The server refuses a partitioned index without this.
      mapping.putObject("_routing").put("required", true);
    }
    body.set("mappings", mapping);
    client.changes().createIndex(index, body);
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
              refresh();
            }
          });
      bulk.finish();
    }
    refresh();
  }

  private void merge() {
    Integer segments = plan.segments();
    if (segments != null) {
      client.call(c -> c.indices().forcemerge(m -> m.index(index).maxNumSegments((long) segments)));
      refresh();
    }
    awaitMerges();
  }

  private void delete() {
    try (BulkSender bulk = new BulkSender(client, index, plan)) {
      plan.forEachDeleted(bulk::delete);
      bulk.finish();
    }
    refresh();
  }

  private IndexLayout finalLayout(double loadSeconds) {
    awaitMerges();
    refresh();
    client.call(c -> c.indices().flush(flush -> flush.index(index)));
    JsonNode stats =
        client.get("/" + index + "/_stats/docs,segments?level=shards").at("/indices/" + index);
    List<ShardLayout> shards = new ArrayList<>();
    for (int shard = 0; shard < plan.shards(); shard++) {
      for (JsonNode copy : stats.at("/shards/" + shard)) {
        if (copy.at("/routing/primary").asBoolean()) {
          shards.add(
              new ShardLayout(
                  copy.at("/docs/count").asLong(),
                  copy.at("/docs/deleted").asLong(),
                  copy.at("/segments/count").asInt()));
        }
      }
    }
    // The store's own size still counts files that a merge has replaced.
    long bytes =
        client.get("/" + index + "/_segments").findValues("size_in_bytes").stream()
            .mapToLong(JsonNode::asLong)
            .sum();
    return new IndexLayout(plan.name(), loadSeconds, bytes / (1 + plan.replicas()), shards);
  }

  private void awaitMerges() {
    while (client.get("/" + index + "/_stats/merge").at("/_all/total/merges/current").asInt() > 0) {
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  private void refresh() {
    client.call(c -> c.indices().refresh(refresh -> refresh.index(index)));
  }
}
