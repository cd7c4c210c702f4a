package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.reports.run.Timeline.Statistic;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * Gives the means of all nodes together since it was last asked. It gives none if the cluster does
 * not tell.
 */
final class NodeStatistics implements Supplier<Map<Statistic, Double>> {
  private static final String PATH =
      "/_nodes/stats/jvm,process,thread_pool,indices/merge,refresh?timeout=500ms&filter_path=error,nodes.*.timestamp,nodes.*.*.timestamp,"
          + "nodes.*.jvm.gc,nodes.*.process.cpu,nodes.*.thread_pool.search.queue,nodes.*.indices";
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final ClusterClient client;
  private JsonNode before = MissingNode.getInstance();
  private boolean refused;

  NodeStatistics(ClusterClient client) {
    this.client = client;
  }

  @Override
  public Map<Statistic, Double> get() {
    JsonNode nodes = read();
    Map<Statistic, Double> sums = new EnumMap<>(Statistic.class);
    nodes.forEachEntry(
        (id, node) ->
            means(before.path(id), node)
                .forEach((statistic, mean) -> sums.merge(statistic, mean, Double::sum)));
    before = nodes;
    return sums;
  }

  private JsonNode read() {
    try {
      if (!refused) {
        ClusterClient.Reply reply = client.attempt("GET", PATH, new byte[0], TIMEOUT);
        refused = reply.status() / 100 == 4 && reply.status() != 429;
        return reply.body().path("nodes");
      }
    } catch (ServerException noReply) {
      // The calls themselves show that.
    }
    return MissingNode.getInstance();
  }

  /** A node that was started again keeps its id, and counts from 0. */
  static Map<Statistic, Double> means(JsonNode before, JsonNode now) {
    Map<Statistic, Double> means = new EnumMap<>(Statistic.class);
    means.put(
        Statistic.COLLECTIONS,
        share(before.path("jvm"), now.path("jvm"), "/gc", "collection_time_in_millis"));
    means.put(
        Statistic.PROCESSORS,
        share(before.path("process"), now.path("process"), "/cpu", "total_in_millis"));
    means.put(Statistic.REFRESHES, share(before, now, "/indices/refresh", "total_time_in_millis"));
    // A merge adds all its time when it ends, so a long one shows only as running.
    double ended = Math.min(1, share(before, now, "/indices/merges", "total_time_in_millis"));
    means.put(Statistic.MERGES, Math.max(ended, level(before, now, "/indices/merges/current")));
    means.put(Statistic.QUEUE, level(before, now, "/thread_pool/search/queue"));
    means.values().removeIf(mean -> before.isMissingNode() || !Double.isFinite(mean) || mean < 0);
    return means;
  }

  /** By the node's own clock, since it may give figures that it read earlier. */
  private static double share(JsonNode before, JsonNode now, String part, String counter) {
    ToDoubleFunction<JsonNode> millis =
        node -> node.at(part).findValues(counter).stream().mapToDouble(JsonNode::asDouble).sum();
    return (millis.applyAsDouble(now) - millis.applyAsDouble(before))
        / (now.path("timestamp").asDouble() - before.path("timestamp").asDouble());
  }

  private static double level(JsonNode before, JsonNode now, String pointer) {
    return (before.at(pointer).asDouble() + now.at(pointer).asDouble()) / 2;
  }
}
