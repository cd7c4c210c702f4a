package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An aggregation's result, or one of its buckets, with the aggregation that asked for it. */
record Aggregated(Aggregation aggregation, JsonNode result) {
  static final String ERROR_BOUND = "doc_count_error_upper_bound";
  static final String OTHER_COUNT = "sum_other_doc_count";

  @Nullable Aggregated child(String name) {
    Aggregation child = aggregation.child(name);
    return child == null || !result.has(name) ? null : new Aggregated(child, result.path(name));
  }

  /** In the response's order. A bucket with no key goes by its name or its position. */
  Map<String, Aggregated> bucketsByKey() {
    Map<String, Aggregated> buckets = new LinkedHashMap<>();
    JsonNode given = result.path("buckets");
    given.forEachEntry((name, bucket) -> buckets.put(name, new Aggregated(aggregation, bucket)));
    for (int i = 0; given.isArray() && i < given.size(); i++) {
      JsonNode key = given.path(i).path("key");
      String name = key.isMissingNode() ? Integer.toString(i) : Tolerance.exact().canonical(key);
      // Two ranges may share a key.
      buckets.put(
          buckets.containsKey(name) ? name + " at " + i : name,
          new Aggregated(aggregation, given.path(i)));
    }
    return buckets;
  }

  long count() {
    return result.path("doc_count").asLong();
  }

  /** By how much a count of these terms may fall short; -1 if that is unknown. */
  long errorBound() {
    return result.path(ERROR_BOUND).asLong();
  }
}
