package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.DateBuckets;
import dev.shardbench.engine.aggregation.bucketing.Key;
import dev.shardbench.engine.aggregation.bucketing.NumberBuckets;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Plan;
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
  private final Plan.Buckets plan;
  private final TreeMap<Key, Bucket> merged = new TreeMap<>();
  private final List<Bucket> buckets = new ArrayList<>();

  private MergedHistogram(Plan.Buckets plan) {
    this.plan = plan;
  }

  static List<Bucket> of(Plan.Buckets plan, Definition.Axis axis, List<Share> shares)
      throws IOException {
    MergedHistogram histogram = new MergedHistogram(plan);
    for (Share share : shares) {
      histogram.merge(share.buckets(), share.owner(), axis.minDocCount() <= 1);
    }
    if (axis.minDocCount() > 0) {
      histogram.buckets.addAll(histogram.merged.values());
      histogram.buckets.removeIf(bucket -> bucket.count() < axis.minDocCount());
    } else if (plan.bucketing() instanceof DateBuckets dates) {
      histogram.fill(dates);
    } else {
      histogram.fill((NumberBuckets) plan.bucketing(), axis.extended());
    }
    return new Ranking(plan.request(), axis.order(), false).sort(histogram.buckets);
  }

  private void merge(BucketCollector collector, int owner, boolean allAreReturned)
      throws IOException {
    collector.forEach(
        owner,
        (code, count, cell) -> {
          int before = merged.size();
          merged
              .computeIfAbsent(collector.plan().bucketing().key(code), Bucket::new)
              .add(collector, cell);
          if (merged.size() > before) {
            Bucket.claimMemory(merged.size(), collector);
          }
          if (allAreReturned) {
            refuseIfTooMany(merged.size());
          }
        });
  }

  private void fill(DateBuckets dates) {
    fill(
        dates.extendedMin() == null ? null : new Key.Whole(dates.extendedMin()),
        dates.extendedMax() == null ? null : new Key.Whole(dates.extendedMax()),
        key -> new Key.Whole(dates.rounding().next(((Key.Whole) key).value())));
  }

  private void fill(NumberBuckets numbers, Definition.Bounds extended) {
    fill(
        extended.min() == null
            ? null
            : new Key.Real(numbers.floor(NumberBuckets.number(extended.min(), 0))),
        extended.max() == null ? null : new Key.Real(NumberBuckets.number(extended.max(), 0)),
        key -> new Key.Real(numbers.next(((Key.Real) key).value())));
  }

  private void fill(@Nullable Key min, @Nullable Key max, UnaryOperator<Key> next) {
    Key key = min;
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
    refuseIfTooMany(buckets.size());
  }

  private void refuseIfTooMany(int count) {
    if (count > Limits.BUCKETS) {
      throw Limits.tooManyBuckets(plan.request().path());
    }
  }
}
