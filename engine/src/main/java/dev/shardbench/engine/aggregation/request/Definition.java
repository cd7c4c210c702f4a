package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.aggregation.rounding.Rounding;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an aggregation does, with every default filled in. */
public sealed interface Definition {

  /** An aggregation whose answer is one bucket. */
  sealed interface SingleBucket extends Definition {}

  /** {@code terms}. */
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

  /** {@code histogram}. */
  record Histogram(ValuesSource source, double interval, double offset, Axis axis)
      implements Definition {}

  /** {@code date_histogram}. */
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
  record Filters(List<Query> queries, boolean hasOtherBucket, List<String> keys, boolean keyed)
      implements Definition {}

  /** {@code filter}. */
  record Filter(Query query) implements SingleBucket {}

  /** {@code missing}. */
  record Missing(ValuesSource source) implements SingleBucket {}

  /** {@code global}. */
  record Global() implements SingleBucket {}

  /**
   * {@code stats} if it has several statistics; else {@code min}, {@code value_count} and so on.
   */
  record Metric(ValuesSource source, List<Statistic> statistics) implements Definition {}

  /** {@code cardinality}. */
  record Cardinality(ValuesSource source) implements Definition {}
}
