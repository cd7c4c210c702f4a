package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.Key;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.collect.Summary;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reduces the aggregations whose answers are numbers. */
final class Metrics {
  private Metrics() {}

  static Summary summary(List<Share> shares) {
    Summary total = Summary.EMPTY;
    for (Share share : shares) {
      total = total.plus(((MetricCollector) share.collector()).summary(share.owner()));
    }
    return total;
  }

  /** Exact. One shard's codes are distinct already, so only several shards need their keys. */
  static long cardinality(List<Share> shares) throws IOException {
    if (shares.size() == 1) {
      long[] codes = {0};
      shares.get(0).buckets().forEach(shares.get(0).owner(), (code, count, cell) -> codes[0]++);
      return codes[0];
    }
    Set<Key> keys = new HashSet<>();
    for (Share share : shares) {
      Bucketing bucketing = share.buckets().plan().bucketing();
      share.buckets().forEach(share.owner(), (code, count, cell) -> keys.add(bucketing.key(code)));
    }
    return keys.size();
  }
}
