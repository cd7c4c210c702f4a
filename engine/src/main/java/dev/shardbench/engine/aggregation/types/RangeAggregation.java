package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.RangeBuckets;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranges of numbers, or with {@code date_range} of dates. */
record RangeAggregation(ValuesSource source, boolean ofDates, boolean keyed, List<Range> ranges)
    implements BucketAggregation {

  /** From {@code from} up to, but without, {@code to}. */
  record Range(@Nullable String key, @Nullable Scalar from, @Nullable Scalar to) {}

  static RangeAggregation ofNumbers(JsonValue json) {
    return parse(json.object("field", "missing", "format", "keyed", "ranges"), false);
  }

  static RangeAggregation ofDates(JsonValue json) {
    return parse(json.object("field", "missing", "format", "time_zone", "keyed", "ranges"), true);
  }

  private static RangeAggregation parse(JsonObject body, boolean ofDates) {
    List<Range> ranges = new ArrayList<>();
    for (JsonValue element : body.required("ranges").oneOrMany()) {
      JsonObject range = element.object("key", "from", "to");
      String key = range.optional("key").map(JsonValue::text).orElse(null);
      ranges.add(new Range(key, range.scalar("from"), range.scalar("to")));
    }
    if (ranges.isEmpty()) {
      throw body.invalid("[ranges] cannot be empty");
    }
    return new RangeAggregation(
        ValuesSource.parse(body), ofDates, body.bool("keyed", false), List.copyOf(ranges));
  }

  @Override
  public Bucketing bucketing(Binder binder) {
    BoundField field =
        binder.field(source, ofDates ? BoundField.Use.TIME : BoundField.Use.ARITHMETIC);
    boolean narrows = field.column().stored() == Encoding.FLOAT && !ofDates;
    Encoding encoding = field.column().encoding();
    List<RangeBuckets.Range> bound = new ArrayList<>();
    for (Range range : ranges) {
      double from = range.from() == null ? Double.NEGATIVE_INFINITY : parseEnd(range.from(), field);
      double to = range.to() == null ? Double.POSITIVE_INFINITY : parseEnd(range.to(), field);
      ValueRange values =
          narrows ? encoding.between((float) from, (float) to) : encoding.between(from, to);
      bound.add(new RangeBuckets.Range(range.key(), from, to, values));
    }
    return RangeBuckets.of(field, bound);
  }

  /** A {@code date_range} reads even a JSON number in the field's format. */
  private double parseEnd(Scalar end, BoundField field) {
    ValueFormat plain = new ValueFormat.Plain();
    if (end.number() && !ofDates) {
      return plain.parseDouble(end);
    }
    String text = end.number() ? Long.toString(plain.parseLong(end)) : end.text();
    return field.format().parseDouble(new Scalar(text, end.number(), end.path()));
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    List<RangeBuckets.Range> sorted = ((RangeBuckets) partials.bucketing()).ranges();
    ValueFormat format = partials.format();
    out.startBuckets(partials, keyed, sorted.size());
    for (int code = 0; code < sorted.size(); code++) {
      RangeBuckets.Range range = sorted.get(code);
      String key = range.key();
      out.startBucket(
          keyed, key != null ? key : label(range.from(), format) + "-" + label(range.to(), format));
      writeEnd("from", range.from(), format, out);
      writeEnd("to", range.to(), format, out);
      out.endBucket(partials, Bucket.at(code, partials.all()));
    }
    out.endBuckets(keyed);
  }

  private static String label(double end, ValueFormat format) {
    String formatted = Double.isInfinite(end) ? "*" : format.format(end);
    return formatted != null ? formatted : Double.toString(end);
  }

  private static void writeEnd(String name, double end, ValueFormat format, AggregationWriter out)
      throws IOException {
    if (Double.isFinite(end)) {
      out.json.writeNumberField(name, end);
      out.text(name + "_as_string", format.format(end));
    }
  }

  @Override
  public boolean returnsEveryBucket() {
    return true;
  }

  @Override
  public long fixedBuckets(long inEachBucket) {
    return ranges.size() * (1 + inEachBucket);
  }
}
