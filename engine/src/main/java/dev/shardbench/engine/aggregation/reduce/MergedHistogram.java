package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.DateBuckets;
import dev.shardbench.engine.aggregation.bucketing.NumberBuckets;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.request.Definition;
import dev.shardbench.engine.aggregation.request.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Merges the shards of a histogram of either kind, and adds its empty buckets. */
final class MergedHistogram {
  private final AggregationPlan.Buckets plan;
  private final TreeMap<BucketKey, Bucket> merged = new TreeMap<>();
  private final List<Bucket> buckets = new ArrayList<>();

  private MergedHistogram(AggregationPlan.Buckets plan) {
    this.plan = plan;
  }

  static List<Bucket> of(
      AggregationPlan.Buckets plan, Definition.Axis axis, List<ShardPartial> partials)
      throws IOException {
    MergedHistogram histogram = new MergedHistogram(plan);
    for (ShardPartial partial : partials) {
      histogram.merge(partial.buckets(), partial.owner(), axis.minDocCount() <= 1);
    }
    if (axis.minDocCount() > 0) {
      histogram.buckets.addAll(histogram.merged.values());
      histogram.buckets.removeIf(bucket -> bucket.count() < axis.minDocCount());
    } else if (plan.bucketing() instanceof DateBuckets dates) {
      histogram.fill(dates);
    } else {
      histogram.fill((NumberBuckets) plan.bucketing(), axis.extended());
    }
    return new BucketComparator(plan.request(), axis.order(), false).sort(histogram.buckets);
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
            Limits.checkBuckets(merged.size(), plan.path());
          }
        });
  }

  private void fill(DateBuckets dates) {
    fill(
        dates.extendedMin() == null ? null : new BucketKey.Integral(dates.extendedMin()),
        dates.extendedMax() == null ? null : new BucketKey.Integral(dates.extendedMax()),
        key -> new BucketKey.Integral(dates.rounding().next(((BucketKey.Integral) key).value())));
  }

  private void fill(NumberBuckets numbers, Definition.Bounds extended) {
    double min = numbers.floor(NumberBuckets.number(extended.min(), 0));
    double max = NumberBuckets.number(extended.max(), 0);
    fill(
        extended.min() == null ? null : new BucketKey.Floating(min),
        extended.max() == null ? null : new BucketKey.Floating(max),
        key -> new BucketKey.Floating(numbers.next(((BucketKey.Floating) key).value())));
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
    Limits.checkBuckets(buckets.size(), plan.path());
  }
}
