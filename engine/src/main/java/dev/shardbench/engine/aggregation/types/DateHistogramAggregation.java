package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.DateBuckets;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.reduce.MergedHistogram;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.aggregation.rounding.Boundaries;
import dev.shardbench.engine.aggregation.rounding.DateInterval;
import dev.shardbench.engine.aggregation.rounding.Rounding;
import dev.shardbench.engine.aggregation.rounding.ZoneClock;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code date_histogram}. */
record DateHistogramAggregation(ValuesSource source, Rounding rounding, HistogramAxis axis)
    implements BucketAggregation {

  /** Listing a boundary costs about as much as rounding this many values without the list. */
  private static final int ROWS_PER_BOUNDARY = 4;

  private static final int BOUNDARIES_ALWAYS_LISTED = 128;

  static DateHistogramAggregation parse(JsonValue json, List<AggregationRequest> children) {
    JsonObject body = HistogramAxis.body(json, "time_zone", "calendar_interval", "fixed_interval");
    if (body.has("calendar_interval") == body.has("fixed_interval")) {
      throw body.invalid("give exactly one of [calendar_interval] and [fixed_interval]");
    }
    DateInterval interval =
        body.has("fixed_interval")
            ? IntervalParser.fixed(body.required("fixed_interval"))
            : IntervalParser.calendar(body.required("calendar_interval"));
    long offset = body.optional("offset").map(IntervalParser::offset).orElse(0L);
    ValuesSource source = ValuesSource.parse(body);
    return new DateHistogramAggregation(
        source,
        new Rounding(interval, new ZoneClock(source.zone()), offset),
        HistogramAxis.parse(body, children));
  }

  @Override
  public Bucketing bucketing(Binder binder) throws IOException {
    BoundField field = binder.field(source, BoundField.Use.TIME);
    ValueRange hard = rounded(axis.hard(), field);
    ValueRange extended = rounded(axis.extended(), field);
    Long min = axis.extended().min() == null ? null : extended.min();
    Long max = axis.extended().max() == null ? null : extended.max();
    if ((min != null && min < hard.min()) || (max != null && max > hard.max())) {
      throw source.field().invalid("[extended_bounds] must lie inside [hard_bounds]");
    }
    return new DateBuckets(
        field,
        rounding,
        boundaries(field, binder),
        axis.hard().max() == null ? hard : new ValueRange(hard.min(), hard.max() - 1),
        min == null ? null : min + rounding.offsetMillis(),
        max == null ? null : max + rounding.offsetMillis());
  }

  private ValueRange rounded(HistogramAxis.Bounds bounds, BoundField field) {
    long min = bounds.min() == null ? Long.MIN_VALUE : instant(bounds.min(), field);
    long max = bounds.max() == null ? Long.MAX_VALUE : instant(bounds.max(), field);
    if (bounds.min() != null && min > max) {
      throw bounds.min().invalid("[min] cannot be after [max]");
    }
    return new ValueRange(
        bounds.min() == null ? min : rounding.floorBeforeOffset(min),
        bounds.max() == null ? max : rounding.floorBeforeOffset(max));
  }

  private static long instant(Scalar bound, BoundField field) {
    return (bound.number() ? new ValueFormat.Plain() : field.format()).parseLong(bound);
  }

  private @Nullable Boundaries boundaries(BoundField field, Binder binder) throws IOException {
    ValueRange span = field.column().span(binder.shard().reader());
    if (span.isEmpty() || field.column().encoding().isFloatingPoint()) {
      return null;
    }
    long limit =
        Math.min(
            Limits.MAX_BUCKETS,
            BOUNDARIES_ALWAYS_LISTED + binder.expectedRows() / ROWS_PER_BOUNDARY);
    return Boundaries.over(rounding, span.min(), span.max(), limit).orElse(null);
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    DateBuckets dates = (DateBuckets) partials.bucketing();
    axis.reduce(
        partials,
        new MergedHistogram.EmptyBuckets(
            dates.extendedMin() == null ? null : new BucketKey.Integral(dates.extendedMin()),
            dates.extendedMax() == null ? null : new BucketKey.Integral(dates.extendedMax()),
            key -> new BucketKey.Integral(rounding.next(((BucketKey.Integral) key).value()))),
        out);
  }

  @Override
  public boolean returnsEveryBucket() {
    return axis.minDocCount() <= 1;
  }
}
