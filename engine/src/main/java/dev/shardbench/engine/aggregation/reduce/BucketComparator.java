package dev.shardbench.engine.aggregation.reduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Compares the buckets of one aggregation by its order. */
final class BucketComparator implements Comparator<BucketComparator.Entry> {
  private static final double[] NO_VALUES = {};

  /** A bucket, with the values of its sub-aggregations that the order needs, worked out once. */
  record Entry(Bucket bucket, double[] values) {}

  private final List<BucketOrder.Criterion> criteria;
  private final boolean needsValues;
  private final boolean onShard;

  /** An empty average (NaN) sorts as the largest value, but on a shard it always sorts last. */
  BucketComparator(BucketOrder order, boolean onShard) {
    this.onShard = onShard;

    criteria = order.criteria();
    needsValues = order.needsSubAggregations();
  }

  Entry entry(Bucket bucket) throws IOException {
    double[] values = needsValues ? new double[criteria.size()] : NO_VALUES;
    for (int i = 0; i < values.length; i++) {
      if (criteria.get(i).measure() instanceof BucketOrder.SubAggregation measure) {
        values[i] = measure.of(bucket);
      }
    }
    return new Entry(bucket, values);
  }

  List<Bucket> sort(Collection<Bucket> buckets) throws IOException {
    List<Entry> entries = new ArrayList<>(buckets.size());
    for (Bucket bucket : buckets) {
      entries.add(entry(bucket));
    }
    entries.sort(this);
    List<Bucket> sorted = new ArrayList<>(entries.size());
    entries.forEach(entry -> sorted.add(entry.bucket));
    return sorted;
  }

  @Override
  public int compare(Entry left, Entry right) {
    int result = 0;
    for (int i = 0; result == 0 && i < criteria.size(); i++) {
      BucketOrder.Measure measure = criteria.get(i).measure();
      if (measure instanceof BucketOrder.Count) {
        result = Long.compare(left.bucket.count(), right.bucket.count());
      } else if (measure instanceof BucketOrder.Key) {
        result = left.bucket.key().compareTo(right.bucket.key());
      } else if (onShard && (Double.isNaN(left.values[i]) || Double.isNaN(right.values[i]))) {
        result = Boolean.compare(Double.isNaN(left.values[i]), Double.isNaN(right.values[i]));
        continue;
      } else {
        result = Double.compare(left.values[i], right.values[i]);
      }
      result = criteria.get(i).ascending() ? result : -result;
    }
    return result;
  }
}
