package dev.shardbench.workloads.targets.elasticsearch;

import co.elastic.clients.elasticsearch.indices.ForcemergeRequest;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.provision.ServerException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The upkeep and the statistics of an index that this run created. */
record ClusterIndex(ClusterClient client, String name, Connection connection) {
  private static final long MIN_POLL_NANOS = Duration.ofMillis(5).toNanos();
  private static final long MAX_POLL_NANOS = Duration.ofMillis(100).toNanos();

  private static final int MAX_MERGE_FAILURES = 5;

  /** Calls in a row that time out while nothing merges. Another index's merge may hold up a few. */
  private static final int MAX_IDLE_WAITS = 10;

  /** A wait for merges ends at most about this share of its length late. */
  private static final double POLL_SHARE = 0.05;

  /** Over all copies of its shards. {@code merges} are those that have ended. */
  record Statistics(long runningMerges, long merges, long mergeNanos, long refreshNanos) {}

  /** {@code at} is the {@link System#nanoTime} at which the index was first seen to be so. */
  record Idle(Statistics statistics, long at, boolean waited) {}

  /** Makes a call with no body. Any reply but a success is a {@link ServerException}. */
  interface Connection {
    JsonNode send(String method, String path);
  }

  /** Each call has a connection of its own. */
  ClusterIndex(ClusterClient client, String name) {
    this(
        client,
        name,
        (method, path) -> Gateway.retrying(() -> client.send(method, path, new byte[0])));
  }

  Statistics statistics() {
    JsonNode total = connection.send("GET", "/" + name + "/_stats/merge,refresh").at("/_all/total");
    return new Statistics(
        total.at("/merges/current").asLong(),
        total.at("/merges/total").asLong(),
        TimeUnit.MILLISECONDS.toNanos(total.at("/merges/total_time_in_millis").asLong()),
        TimeUnit.MILLISECONDS.toNanos(total.at("/refresh/total_time_in_millis").asLong()));
  }

  void refresh() {
    onEveryShard("refresh");
  }

  void flush() {
    onEveryShard("flush");
  }

  private void onEveryShard(String verb) {
    JsonNode failure = connection.send("POST", "/" + name + "/_" + verb).at("/_shards/failures/0");
    if (!failure.isMissingNode()) {
      String reason = failure.at("/reason/reason").asText();
      throw new ServerException(client.name() + " could not " + verb + " " + name + ": " + reason);
    }
  }

  /**
   * A merge goes on when its call is cut off after {@code wait}. So we poll until it ends, and ask
   * again, which returns once all is merged.
   */
  void forceMerge(long segments, Duration wait) {
    ForcemergeRequest merge = ForcemergeRequest.of(m -> m.index(name).maxNumSegments(segments));
    long merges = 0;
    for (int failures = 0, idleWaits = 0; ; ) {
      try {
        client.call(wait, null, c -> c.indices().forcemerge(merge));
        return;
      } catch (ServerException e) {
        boolean timedOut = e.getCause() instanceof SocketTimeoutException;
        if (!timedOut && !Gateway.failed(e.status()) && e.status() != 0) {
          throw e;
        }
        Idle idle = awaitMerges(ClusterClient.DEFAULT_TIMEOUT);
        if (idle.waited() || idle.statistics().merges() > merges) {
          merges = idle.statistics().merges();
          idleWaits = 0;
        } else if (timedOut && ++idleWaits == MAX_IDLE_WAITS) {
          throw new ServerException(
              client.name()
                  + " does not start merging "
                  + name
                  + ". Its disk may be over 95% full (indices.merge.disk.watermark.high), or another force merge may be running. Make room, wait, or set 'segments: as_loaded'",
              e);
        } else if (!timedOut && ++failures > MAX_MERGE_FAILURES) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(250L << failures).toNanos());
      }
    }
  }

  /** Throws a {@link ServerException} if they take longer than the limit. */
  Idle awaitMerges(Duration limit) {
    long start = System.nanoTime();
    for (boolean waited = false; ; waited = true) {
      long asked = System.nanoTime();
      Statistics statistics = statistics();
      if (statistics.runningMerges() == 0) {
        return new Idle(statistics, asked, waited);
      }
      if (asked - start > limit.toNanos()) {
        throw new ServerException(client.name() + " did not finish merging " + name + " in time");
      }
      long pause = (long) (POLL_SHARE * (asked - start));
      LockSupport.parkNanos(Math.max(MIN_POLL_NANOS, Math.min(MAX_POLL_NANOS, pause)));
    }
  }

  /**
   * Refreshes and flushes until that starts no merge, and none has ended since. A last pass that
   * only confirms this is left out of its time.
   */
  Idle finishMerges(Duration limit) {
    long start = System.nanoTime();
    Idle before = refreshAndMerge(limit);
    while (true) {
      Idle after = refreshAndMerge(limit.minusNanos(System.nanoTime() - start));
      if (after.statistics().merges() == before.statistics().merges()) {
        return before.waited() ? after : before;
      }
      before = new Idle(after.statistics(), after.at(), true);
    }
  }

  private Idle refreshAndMerge(Duration limit) {
    refresh();
    flush();
    return awaitMerges(limit);
  }

  /** Without nested objects. */
  long documents() {
    return client.call(c -> c.count(count -> count.index(name))).count();
  }

  /**
   * Of one copy of each shard. The store's own size still counts files that a merge has replaced.
   */
  long bytes(int replicas) {
    List<JsonNode> sizes = client.get("/" + name + "/_segments").findValues("size_in_bytes");
    return sizes.stream().mapToLong(JsonNode::asLong).sum() / (1 + replicas);
  }
}
