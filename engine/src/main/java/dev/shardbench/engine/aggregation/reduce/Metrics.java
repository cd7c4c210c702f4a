package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.Key;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.collect.Summary;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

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
    PriorityQueue<SortedKeys> shards =
        new PriorityQueue<>(Comparator.comparing(shard -> shard.key));
    for (Share share : shares) {
      LongStream.Builder codes = LongStream.builder();
      share.buckets().forEach(share.owner(), (code, count, cell) -> codes.add(code));
      offerNext(share.buckets().plan().bucketing(), codes.build().sorted().iterator(), shards);
    }
    long distinct = 0;
    Key previous = null;
    while (!shards.isEmpty()) {
      SortedKeys least = shards.remove();
      distinct += previous != null && previous.compareTo(least.key) == 0 ? 0 : 1;
      previous = least.key;
      offerNext(least.bucketing, least.laterCodes, shards);
    }
    return distinct;
  }

  /** A shard's place in a merge, which holds one key per shard however many there are. */
  private record SortedKeys(Key key, Bucketing bucketing, PrimitiveIterator.OfLong laterCodes) {}

  private static void offerNext(
      Bucketing bucketing, PrimitiveIterator.OfLong codes, PriorityQueue<SortedKeys> shards)
      throws IOException {
    if (codes.hasNext()) {
      shards.add(new SortedKeys(bucketing.key(codes.nextLong()), bucketing, codes));
    }
  }
}
