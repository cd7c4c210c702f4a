package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.request.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Merges the shards of a histogram of either kind, and adds its empty buckets. */
public final class MergedHistogram {
  /** The keys that empty buckets reach back and forward to, and the step between two keys. */
  public record EmptyBuckets(
      @Nullable BucketKey min, @Nullable BucketKey max, UnaryOperator<BucketKey> next) {}

  private final String path;
  private final TreeMap<BucketKey, Bucket> merged = new TreeMap<>();
  private final List<Bucket> buckets = new ArrayList<>();

  private MergedHistogram(String path) {
    this.path = path;
  }

  public static List<Bucket> of(
      String path,
      List<ShardPartial> partials,
      long minDocCount,
      EmptyBuckets empty,
      BucketOrder order)
      throws IOException {
    MergedHistogram histogram = new MergedHistogram(path);
    for (ShardPartial partial : partials) {
      histogram.merge(partial.buckets(), partial.owner(), minDocCount <= 1);
    }
    if (minDocCount > 0) {
      histogram.buckets.addAll(histogram.merged.values());
      histogram.buckets.removeIf(bucket -> bucket.count() < minDocCount);
    } else {
      histogram.fill(empty.min(), empty.max(), empty.next());
    }
    return order.equals(BucketOrder.BY_KEY)
        ? histogram.buckets
        : new BucketComparator(order, false).sort(histogram.buckets);
  }

  private void merge(BucketCollector collector, int owner, boolean allAreReturned)
      throws IOException {
    Bucketing bucketing = collector.plan().bucketing();
    collector.forEach(
        owner,
        (code, count, cell) -> {
          int before = merged.size();
          merged.computeIfAbsent(bucketing.key(code), Bucket::new).add(collector, cell);
          if (merged.size() > before) {
            Bucket.reserveMemory(merged.size(), collector);
          }
          if (allAreReturned) {
            Limits.checkBuckets(merged.size(), path);
          }
        });
  }

  private void fill(
      @Nullable BucketKey min, @Nullable BucketKey max, UnaryOperator<BucketKey> next) {
    BucketKey key = min;
    for (Bucket bucket : merged.values()) {
      for (; key != null && key.compareTo(bucket.key()) < 0; key = next.apply(key)) {
        add(new Bucket(key));
      }
      add(bucket);
      key = next.apply(bucket.key());
    }
    for (; key != null && max != null && key.compareTo(max) <= 0; key = next.apply(key)) {
      add(new Bucket(key));
    }
  }

  private void add(Bucket bucket) {
    buckets.add(bucket);
    Limits.checkBuckets(buckets.size(), path);
  }
}
