package dev.shardbench.engine.aggregation.request;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of buckets. The last criterion is always the key, so there are no ties. */
public record BucketOrder(List<Criterion> criteria) {
  static final BucketOrder BY_KEY = new BucketOrder(List.of(new Criterion(new Key(), true)));
  static final BucketOrder BY_COUNT =
      new BucketOrder(List.of(new Criterion(new Count(), false), new Criterion(new Key(), true)));

  /** One thing to compare, and its direction. */
  public record Criterion(Measure measure, boolean ascending) {}

  /** What is compared. */
  public sealed interface Measure {}

  public record Key() implements Measure {}

  public record Count() implements Measure {}

  /**
   * A value of a sub-aggregation.
   *
   * @param steps at each level down, the position of the sub-aggregation among its siblings
   * @param statistic null for the count of a single bucket, and for a cardinality
   */
  public record Path(List<Integer> steps, @Nullable Statistic statistic) implements Measure {}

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
    return criteria.stream().anyMatch(criterion -> criterion.measure() instanceof Path);
  }
}
