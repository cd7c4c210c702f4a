package dev.shardbench.workloads.targets.elasticsearch;

import co.elastic.clients.elasticsearch._types.ShardStatistics;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The upkeep and the statistics of an index that this run created. */
record ClusterIndex(ClusterClient client, String name) {
  private static final long MIN_POLL_NANOS = Duration.ofMillis(5).toNanos();
  private static final long MAX_POLL_NANOS = Duration.ofMillis(100).toNanos();

  /** A wait for merges ends at most about this share of its length late. */
  private static final double POLL_SHARE = 0.05;

  /** Over all copies of its shards. {@code merges} are those that have ended. */
  record Statistics(long runningMerges, long merges, long mergeNanos, long refreshNanos) {}

  Statistics statistics() {
    JsonNode total = client.get("/" + name + "/_stats/merge,refresh").at("/_all/total");
    return new Statistics(
        total.at("/merges/current").asLong(),
        total.at("/merges/total").asLong(),
        TimeUnit.MILLISECONDS.toNanos(total.at("/merges/total_time_in_millis").asLong()),
        TimeUnit.MILLISECONDS.toNanos(total.at("/refresh/total_time_in_millis").asLong()));
  }

  void refresh() {
    requireWhole(
        client.call(c -> c.indices().refresh(refresh -> refresh.index(name))).shards(), "refresh");
  }

  void flush() {
    requireWhole(client.call(c -> c.indices().flush(flush -> flush.index(name))).shards(), "flush");
  }

  private void requireWhole(@Nullable ShardStatistics shards, String verb) {
    if (shards != null && !shards.failures().isEmpty()) {
      throw new ServerException(
          client.name()
              + " could not "
              + verb
              + " "
              + name
              + ": "
              + shards.failures().get(0).reason().reason());
    }
  }

  /** Returns whether there were any. */
  boolean awaitMerges() {
    long start = System.nanoTime();
    boolean merged = false;
    while (statistics().runningMerges() > 0) {
      LockSupport.parkNanos(
          Math.max(
              MIN_POLL_NANOS,
              Math.min(MAX_POLL_NANOS, (long) (POLL_SHARE * (System.nanoTime() - start)))));
      merged = true;
    }
    return merged;
  }

  /** Refreshes and flushes until that starts no merge, and none has ended since. */
  Statistics settle() {
    for (Statistics before = statistics(); ; ) {
      refresh();
      flush();
      awaitMerges();
      Statistics after = statistics();
      if (after.runningMerges() == 0 && after.merges() == before.merges()) {
        return after;
      }
      before = after;
    }
  }

  /** Without nested objects. */
  long documents() {
    return client.call(c -> c.count(count -> count.index(name))).count();
  }

  /**
   * Of one copy of each shard. The store's own size still counts files that a merge has replaced.
   */
  long bytes(int replicas) {
    return client.get("/" + name + "/_segments").findValues("size_in_bytes").stream()
            .mapToLong(JsonNode::asLong)
            .sum()
        / (1 + replicas);
  }
}
