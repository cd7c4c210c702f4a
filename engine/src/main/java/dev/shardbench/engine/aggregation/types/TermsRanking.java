package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.BucketOrder;
import dev.shardbench.engine.aggregation.reduce.MergedTerms;
import dev.shardbench.engine.aggregation.reduce.TopTerms;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Which terms {@code terms} and {@code multi_terms} return, and how they are written. */
record TermsRanking(TopTerms top, boolean showsErrors) {
  static final int DEFAULT_SIZE = 10;

  interface KeyWriter {
    void write(BucketKey key) throws IOException;
  }

  /** Allows the keys that both have, and those given. */
  static JsonObject body(JsonValue json, String... ownKeys) {
    List<String> keys = new ArrayList<>(List.of(ownKeys));
    Collections.addAll(
        keys,
        "size",
        "shard_size",
        "min_doc_count",
        "shard_min_doc_count",
        "show_term_doc_count_error",
        "order",
        "collect_mode");
    JsonObject body = json.object(keys.toArray(String[]::new));
    Hints.checkOfTerms(body);
    return body;
  }

  static TermsRanking parse(JsonObject body, List<AggregationRequest> children) {
    BucketOrder order =
        body.optional("order")
            .map(value -> OrderParser.parse(value, children))
            .orElse(BucketOrder.BY_COUNT);
    int size = body.integerAtLeast("size", 1, DEFAULT_SIZE);
    int minDocCount = body.integerAtLeast("min_doc_count", 0, 1);
    return new TermsRanking(
        new TopTerms(
            size,
            Math.max(
                size,
                body.integerAtLeast(
                    "shard_size", 1, order.startsWithKey() ? size : usualShardSize(size))),
            minDocCount,
            Math.min(minDocCount, body.integerAtLeast("shard_min_doc_count", 0, 0)),
            order),
        body.bool("show_term_doc_count_error", false));
  }

  static int usualShardSize(int size) {
    return (int) (size * 1.5 + 10);
  }

  void reduce(ShardPartials partials, AggregationWriter out, KeyWriter key) throws IOException {
    MergedTerms merged = MergedTerms.of(top, partials.all());
    out.json.writeNumberField("doc_count_error_upper_bound", merged.error());
    out.json.writeNumberField("sum_other_doc_count", merged.otherCount());
    out.startBuckets(partials, false, merged.buckets().size());
    for (Bucket bucket : merged.buckets()) {
      out.json.writeStartObject();
      key.write(bucket.key());
      if (showsErrors) {
        out.json.writeNumberField("doc_count_error_upper_bound", bucket.error());
      }
      out.endBucket(partials, bucket);
    }
    out.endBuckets(false);
  }

  boolean returnsEveryBucket() {
    return top.minDocCount() <= 1 && top.size() > Limits.MAX_BUCKETS;
  }
}
