package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.NumberBuckets;
import dev.shardbench.engine.aggregation.reduce.MergedHistogram;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.List;

/** {@code histogram}. */
record HistogramAggregation(ValuesSource source, NumberBuckets.Steps steps, HistogramAxis axis)
    implements BucketAggregation {

  static HistogramAggregation parse(JsonValue json, List<AggregationRequest> children) {
    JsonObject body = HistogramAxis.body(json, "interval");
    JsonValue interval = body.required("interval");
    if (interval.number() <= 0) {
      throw interval.expected("a number above 0");
    }
    double extendedMin = end(body, "extended_bounds", "min");
    double extendedMax = end(body, "extended_bounds", "max");
    double hardMin = end(body, "hard_bounds", "min");
    double hardMax = end(body, "hard_bounds", "max");
    if (extendedMin > extendedMax || hardMin > hardMax) {
      throw body.invalid("the [min] of a bound cannot be above its [max]");
    }
    if (extendedMin < hardMin || extendedMax > hardMax) {
      throw body.invalid("[extended_bounds] must lie inside [hard_bounds]");
    }
    double offset = body.optional("offset").map(JsonValue::number).orElse(0.0);
    return new HistogramAggregation(
        ValuesSource.parse(body),
        new NumberBuckets.Steps(interval.number(), offset, hardMin, hardMax),
        HistogramAxis.parse(body, children));
  }

  /** NaN for an open end, which is neither above nor below any other. */
  private static double end(JsonObject body, String bounds, String end) {
    return body.optional(bounds)
        .flatMap(json -> json.object().optional(end))
        .map(JsonValue::number)
        .orElse(Double.NaN);
  }

  @Override
  public Bucketing bucketing(Binder binder) throws IOException {
    BoundField field = binder.field(source, BoundField.Use.ARITHMETIC);
    return NumberBuckets.of(field, steps, field.column().span(binder.shard().reader()));
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    Scalar min = axis.extended().min();
    Scalar max = axis.extended().max();
    axis.reduce(
        partials,
        new MergedHistogram.EmptyBuckets(
            min == null
                ? null
                : new BucketKey.Floating(steps.floor(Double.parseDouble(min.text()))),
            max == null ? null : new BucketKey.Floating(Double.parseDouble(max.text())),
            key -> new BucketKey.Floating(steps.next(((BucketKey.Floating) key).value()))),
        out);
  }

  @Override
  public boolean returnsEveryBucket() {
    return axis.minDocCount() <= 1;
  }
}
