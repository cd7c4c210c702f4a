package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.collect.MetricStats;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

/** Reduces the aggregations whose answers are numbers. */
final class Metrics {
  private Metrics() {}

  static MetricStats summary(List<ShardPartial> partials) {
    MetricStats total = MetricStats.EMPTY;
    for (ShardPartial partial : partials) {
      total = total.plus(((MetricCollector) partial.collector()).summary(partial.owner()));
    }
    return total;
  }

  /** Exact. One shard's codes are distinct already, so only several shards need their keys. */
  static long cardinality(List<ShardPartial> partials) throws IOException {
    if (partials.size() == 1) {
      long[] codes = {0};
      partials.get(0).buckets().forEach(partials.get(0).owner(), (code, count, cell) -> codes[0]++);
      return codes[0];
    }
    PriorityQueue<SortedKeys> shards =
        new PriorityQueue<>(Comparator.comparing(shard -> shard.key));
    for (ShardPartial partial : partials) {
      LongStream.Builder codes = LongStream.builder();
      partial.buckets().forEach(partial.owner(), (code, count, cell) -> codes.add(code));
      offerNext(partial.buckets().plan().bucketing(), codes.build().sorted().iterator(), shards);
    }
    long distinct = 0;
    BucketKey previous = null;
    while (!shards.isEmpty()) {
      SortedKeys min = shards.remove();
      distinct += previous != null && previous.compareTo(min.key) == 0 ? 0 : 1;
      previous = min.key;
      offerNext(min.bucketing, min.laterCodes, shards);
    }
    return distinct;
  }

  /** One shard's cursor in the k-way merge, which holds only one key per shard at a time. */
  private record SortedKeys(
      BucketKey key, Bucketing bucketing, PrimitiveIterator.OfLong laterCodes) {}

  private static void offerNext(
      Bucketing bucketing, PrimitiveIterator.OfLong codes, PriorityQueue<SortedKeys> shards)
      throws IOException {
    if (codes.hasNext()) {
      shards.add(new SortedKeys(bucketing.key(codes.nextLong()), bucketing, codes));
    }
  }
}
