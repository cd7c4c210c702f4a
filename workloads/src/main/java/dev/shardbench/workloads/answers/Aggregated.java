package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregation's result, or one of its buckets, with the aggregation that asked for it.
 *
 * @param address leads here from the response's root
 */
record Aggregated(Aggregation aggregation, JsonNode result, List<Step> address) {
  static final String ERROR_BOUND = "doc_count_error_upper_bound";
  static final String OTHER_COUNT = "sum_other_doc_count";

  /** Into the aggregation with this name, or the bucket with this key. */
  record Step(String name, boolean bucket) {}

  static Aggregated root(JsonNode request, JsonNode response) {
    return new Aggregated(new Aggregation(request), response.path("aggregations"), List.of());
  }

  @Nullable Aggregated child(String name) {
    Aggregation child = aggregation.child(name);
    return child == null || !result.has(name)
        ? null
        : new Aggregated(child, result.path(name), with(new Step(name, false)));
  }

  /** In the response's order. A bucket with no key goes by its name or its position. */
  Map<String, Aggregated> bucketsByKey() {
    Map<String, Aggregated> buckets = new LinkedHashMap<>();
    BiConsumer<String, JsonNode> add =
        (key, bucket) ->
            buckets.put(key, new Aggregated(aggregation, bucket, with(new Step(key, true))));
    JsonNode given = result.path("buckets");
    given.forEachEntry(add);
    for (int i = 0; given.isArray() && i < given.size(); i++) {
      JsonNode key = given.path(i).path("key");
      String name = key.isMissingNode() ? Integer.toString(i) : Tolerance.exact().canonical(key);
      // Two ranges may share a key.
      add.accept(buckets.containsKey(name) ? name + " at " + i : name, given.path(i));
    }
    return buckets;
  }

  private List<Step> with(Step step) {
    List<Step> steps = new ArrayList<>(address);
    steps.add(step);
    return steps;
  }

  /** The names of the aggregations from the root to here. */
  List<String> names() {
    return address.stream().filter(step -> !step.bucket()).map(Step::name).toList();
  }

  Optional<Aggregated> find(List<Step> steps) {
    Aggregated found = this;
    for (Step step : steps) {
      if (found != null) {
        found = step.bucket() ? found.bucketsByKey().get(step.name()) : found.child(step.name());
      }
    }
    return Optional.ofNullable(found);
  }

  /** The results of the aggregation that these names lead to, in every bucket. */
  Stream<Aggregated> all(List<String> names) {
    if (names.isEmpty()) {
      return Stream.of(this);
    }
    Stream<Aggregated> parents =
        result.has("buckets") ? bucketsByKey().values().stream() : Stream.of(this);
    return parents
        .flatMap(parent -> Stream.ofNullable(parent.child(names.get(0))))
        .flatMap(child -> child.all(names.subList(1, names.size())));
  }

  long count() {
    return result.path("doc_count").asLong();
  }

  /** By how much a count of these terms may fall short; -1 if that is unknown. */
  long errorBound() {
    return result.path(ERROR_BOUND).asLong();
  }
}
