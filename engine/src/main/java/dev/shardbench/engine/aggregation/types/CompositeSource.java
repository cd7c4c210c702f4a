package dev.shardbench.engine.aggregation.types;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One of the {@code sources} of a {@code composite}.
 *
 * @param buckets the aggregation that gives its keys
 * @param missing where documents with no value go
 */
record CompositeSource(
    String name,
    BucketAggregation buckets,
    ValuesSource values,
    boolean descending,
    Missing missing) {
  enum Missing {
    LEFT_OUT,
    FIRST,
    LAST
  }

  private static final List<String> OWN_KEYS = List.of("order", "missing_bucket", "missing_order");

  static CompositeSource parse(JsonValue json) {
    Map.Entry<String, JsonValue> named = json.object().single("source name");
    Map.Entry<String, JsonValue> typed = named.getValue().object().single("source type");
    List<String> keys = new ArrayList<>(OWN_KEYS);
    keys.addAll(
        switch (typed.getKey()) {
          case "terms" -> List.of("field");
          case "histogram" -> List.of("field", "interval");
          case "date_histogram" ->
              List.of(
                  "field", "format", "time_zone", "offset", "calendar_interval", "fixed_interval");
          default ->
              throw typed
                  .getValue()
                  .invalid("a source must be [terms], [histogram] or [date_histogram]");
        });
    JsonObject body = typed.getValue().object(keys.toArray(String[]::new));
    boolean descending = body.has("order") && body.required("order").equalsOption("desc", "asc");
    ObjectNode plain = body.value().node().<ObjectNode>deepCopy().remove(OWN_KEYS);
    JsonValue aggregation = new JsonValue(plain, body.path());
    return new CompositeSource(
        named.getKey(),
        switch (typed.getKey()) {
          case "terms" -> TermsAggregation.parse(aggregation, List.of());
          case "histogram" -> HistogramAggregation.parse(aggregation, List.of());
          default -> DateHistogramAggregation.parse(aggregation, List.of());
        },
        ValuesSource.parse(body),
        descending,
        missing(body, descending));
  }

  /** By default, no value is less than any other. */
  private static Missing missing(JsonObject body, boolean descending) {
    boolean placed =
        body.has("missing_order") && !body.required("missing_order").text().equals("default");
    if (!body.bool("missing_bucket", false)) {
      if (placed) {
        throw body.invalid("[missing_order] needs [missing_bucket]");
      }
      return Missing.LEFT_OUT;
    }
    return (placed ? body.required("missing_order").equalsOption("last", "first") : descending)
        ? Missing.LAST
        : Missing.FIRST;
  }

  /** Dates are shown as numbers, unless the source has a format. */
  ValueFormat format(BoundField field) {
    return field.format() instanceof ValueFormat.Dates && values.format() == null
        ? new ValueFormat.Plain()
        : field.format();
  }

  /** Reads its value in {@code after}. */
  BucketKey key(Scalar value, BoundField field) {
    Encoding encoding = field.column().encoding();
    ValueFormat format = value.number() ? new ValueFormat.Plain() : field.format();
    if (buckets instanceof TermsAggregation && encoding == Encoding.ORDINAL) {
      return new BucketKey.Text(field.format().parseTerm(value));
    }
    return buckets instanceof HistogramAggregation
            || (buckets instanceof TermsAggregation && encoding.isFloatingPoint())
        ? new BucketKey.Floating(format.parseDouble(value))
        : new BucketKey.Integral(format.parseLong(value));
  }
}
