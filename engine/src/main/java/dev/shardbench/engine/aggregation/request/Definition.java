package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.aggregation.rounding.Rounding;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QuerySpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an aggregation does, with every default filled in. */
public sealed interface Definition {

  /** An aggregation whose answer is one bucket. */
  sealed interface SingleBucket extends Definition {}

  record Terms(
      ValuesSource source,
      int size,
      int shardSize,
      long minDocCount,
      long shardMinDocCount,
      boolean showsErrors,
      BucketOrder order,
      @Nullable TermFilter include,
      @Nullable TermFilter exclude)
      implements Definition {}

  record Histogram(ValuesSource source, double interval, double offset, Axis axis)
      implements Definition {}

  record DateHistogram(ValuesSource source, Rounding rounding, Axis axis) implements Definition {}

  /** Which buckets a histogram of either kind shows, and how. */
  record Axis(long minDocCount, BucketOrder order, boolean keyed, Bounds extended, Bounds hard) {}

  /** Two ends, either of which may be open. */
  record Bounds(@Nullable Scalar min, @Nullable Scalar max) {}

  /** A range aggregation, over numbers or dates. */
  record Ranges(ValuesSource source, boolean ofDates, boolean keyed, List<Range> ranges)
      implements Definition {}

  /** From {@code from} up to, but without, {@code to}. */
  record Range(@Nullable String key, @Nullable Scalar from, @Nullable Scalar to) {}

  /**
   * {@code filters}.
   *
   * @param keys one per bucket, the other bucket's last; empty if the filters are anonymous
   */
  record Filters(List<QuerySpec> queries, boolean hasOtherBucket, List<String> keys, boolean keyed)
      implements Definition {}

  record Filter(QuerySpec query) implements SingleBucket {}

  record Missing(ValuesSource source) implements SingleBucket {}

  record Global() implements SingleBucket {}

  /** {@code stats} if it has several statistics, and otherwise a single-value metric. */
  record Metric(ValuesSource source, List<Statistic> statistics) implements Definition {}

  record Cardinality(ValuesSource source) implements Definition {}
}
