package dev.shardbench.engine.aggregation.reduce;

import java.io.IOException;
import java.util.List;

/** The order of buckets. The last criterion is always the key, so there are no ties. */
public record BucketOrder(List<Criterion> criteria) {
  public static final BucketOrder BY_KEY = new BucketOrder(List.of(new Criterion(new Key(), true)));
  public static final BucketOrder BY_COUNT =
      new BucketOrder(List.of(new Criterion(new Count(), false), new Criterion(new Key(), true)));

  /** One thing to compare, and its direction. */
  public record Criterion(Measure measure, boolean ascending) {}

  /** What is compared. */
  public sealed interface Measure {}

  public record Key() implements Measure {}

  public record Count() implements Measure {}

  /** A value of the sub-aggregation at this position among its siblings. */
  public record SubAggregation(int position, SortValue value) implements Measure {
    public double of(Bucket bucket) throws IOException {
      return value.of(bucket.child(position));
    }
  }

  public boolean isDefaultOfTerms() {
    return equals(BY_COUNT);
  }

  public boolean startsWithKey() {
    return criteria.get(0).measure() instanceof Key;
  }

  public boolean startsWithLargestCount() {
    return criteria.get(0).equals(BY_COUNT.criteria.get(0));
  }

  public boolean needsSubAggregations() {
    return criteria.stream().anyMatch(criterion -> criterion.measure() instanceof SubAggregation);
  }
}
