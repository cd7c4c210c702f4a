package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.BucketOrder;
import dev.shardbench.engine.aggregation.reduce.MergedHistogram;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which buckets a histogram of either kind shows, and how. */
record HistogramAxis(
    long minDocCount, BucketOrder order, boolean keyed, Bounds extended, Bounds hard) {

  /** Two ends, either of which may be open. */
  record Bounds(@Nullable Scalar min, @Nullable Scalar max) {}

  /** Allows the keys that both kinds of histogram have, and those given. */
  static JsonObject body(JsonValue json, String... ownKeys) {
    List<String> keys = new ArrayList<>(List.of("field", "missing", "format"));
    Collections.addAll(keys, ownKeys);
    Collections.addAll(
        keys, "offset", "min_doc_count", "order", "keyed", "extended_bounds", "hard_bounds");
    return json.object(keys.toArray(String[]::new));
  }

  static HistogramAxis parse(JsonObject body, List<AggregationRequest> children) {
    return new HistogramAxis(
        body.integerAtLeast("min_doc_count", 0, 0),
        body.optional("order")
            .map(order -> OrderParser.parse(order, children))
            .orElse(BucketOrder.BY_KEY),
        body.bool("keyed", false),
        bounds(body, "extended_bounds"),
        bounds(body, "hard_bounds"));
  }

  private static Bounds bounds(JsonObject body, String key) {
    if (!body.has(key)) {
      return new Bounds(null, null);
    }
    JsonObject ends = body.required(key).object("min", "max");
    return new Bounds(ends.scalar("min"), ends.scalar("max"));
  }

  void reduce(ShardPartials partials, MergedHistogram.EmptyBuckets empty, AggregationWriter out)
      throws IOException {
    List<Bucket> merged =
        MergedHistogram.of(partials.request().path(), partials.all(), minDocCount, empty, order);
    out.startBuckets(partials, keyed, merged.size());
    for (Bucket bucket : merged) {
      if (keyed) {
        out.json.writeFieldName(partials.format().shown(bucket.key()).toString());
      }
      out.json.writeStartObject();
      out.key(bucket.key(), partials.format());
      out.endBucket(partials, bucket);
    }
    out.endBuckets(keyed);
  }
}
