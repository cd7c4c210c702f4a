package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.workloads.provision.ServerException;
import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One reading of some indices' statistics.
 *
 * @param byIndex missing if the cluster does not tell
 * @param status that of the reply
 * @param at its {@link System#nanoTime}
 */
public record IndexStatistics(JsonNode byIndex, int status, long at) {
  private static final String OURS = ExistingIndex.STATS_GROUP;

  /** In a second. Searches are counted on each shard, and without our own. */
  public record Rates(
      double seconds,
      double writes,
      double searches,
      double requestCacheHits,
      double queryCacheHits) {}

  static IndexStatistics of(ExistingIndex index) {
    String endpoint =
        "/_stats/docs,segments,indexing,search,request_cache,query_cache?groups=" + OURS;
    try {
      return new IndexStatistics(
          index.read("GET", endpoint, "").path("indices"), 200, System.nanoTime());
    } catch (ServerException e) {
      if (e.status() == 0) {
        throw e;
      }
      return new IndexStatistics(MissingNode.getInstance(), e.status(), System.nanoTime());
    }
  }

  public boolean covers(Collection<String> indices) {
    return indices.stream().allMatch(index -> byIndex.path(index).at("/primaries/docs").isObject());
  }

  /** Of the primary shards. */
  public long segments(Collection<String> indices) {
    return sum(indices, "/primaries/segments/count");
  }

  /** The share of the stored documents that are deleted. */
  public double deleted(Collection<String> indices) {
    long deleted = sum(indices, "/primaries/docs/deleted");
    return (double) deleted / Math.max(1, deleted + sum(indices, "/primaries/docs/count"));
  }

  private long sum(Collection<String> indices, String counter) {
    return indices.stream().mapToLong(index -> byIndex.path(index).at(counter).asLong()).sum();
  }

  public Rates since(IndexStatistics earlier) {
    double seconds = (at - earlier.at) / 1e9;
    ToDoubleFunction<String> rate = counter -> rise(earlier, counter) / seconds;
    return new Rates(
        seconds,
        rate.applyAsDouble("/primaries/indexing/index_total")
            + rate.applyAsDouble("/primaries/indexing/delete_total"),
        Math.max(
            0,
            rate.applyAsDouble("/total/search/query_total")
                - rate.applyAsDouble("/total/search/groups/" + OURS + "/query_total")),
        rate.applyAsDouble("/total/request_cache/hit_count"),
        rate.applyAsDouble("/total/query_cache/hit_count"));
  }

  /** A shard that moves counts from zero again, so an index's counter may fall. */
  private long rise(IndexStatistics earlier, String counter) {
    return byIndex
        .propertyStream()
        .map(index -> List.of(index.getKey()))
        .mapToLong(index -> Math.max(0, sum(index, counter) - earlier.sum(index, counter)))
        .sum();
  }
}
