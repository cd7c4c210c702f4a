package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a search.
 *
 * @param response to the call as it is timed
 * @param counted the response with an exact total, if {@code response} has none
 * @param reference a response with exact {@code terms}, if there are any that can be truncated
 * @param target sends the variant another body; it gives nothing if that fails
 */
public record SearchAnswer(
    JsonNode request,
    JsonNode response,
    @Nullable JsonNode counted,
    @Nullable JsonNode reference,
    Function<JsonNode, Optional<JsonNode>> target)
    implements Answer {
  /** The most searches that look up tied hits, for one call and one side of a comparison. */
  public static final int MAX_LOOK_UPS = 10;

  /** The {@code shard_size} of a request for exact terms. */
  public static final int MAX_SHARD_SIZE = 65_536;

  /**
   * Asks for what the response lacks. No size is raised unless we loaded the data ourselves.
   *
   * @param followUps sends a body for a purpose, and gives nothing if that fails
   */
  public static SearchAnswer complete(
      JsonNode request,
      JsonNode response,
      boolean ownData,
      BiFunction<JsonNode, String, Optional<JsonNode>> followUps,
      Consumer<String> notes) {
    JsonNode counted = null;
    if (!HitList.hasExactTotal(response.path("hits"))) {
      ObjectNode body = request.deepCopy();
      body.put("track_total_hits", true).remove(List.of("aggs", "aggregations", "profile"));
      counted = followUps.apply(body, "exact totals").orElse(null);
    }
    JsonNode reference = null;
    JsonNode untruncated = Aggregation.untruncated(request, MAX_SHARD_SIZE);
    // A min_doc_count above 1 can drop terms with no sign in the stated bounds.
    boolean exact = hasExactTerms(response) && !new Aggregation(request).anyChildDropsRareTerms();
    if (!untruncated.equals(request) && (exact || ownData)) {
      reference = exact ? response : followUps.apply(untruncated, "exact terms").orElse(null);
    }
    if (reference != null && !hasExactTerms(reference)) {
      String size = String.format(Locale.ROOT, "%,d", MAX_SHARD_SIZE);
      notes.accept("Its terms are not exact even with a shard_size of " + size + ".");
      reference = null;
    }
    Function<JsonNode, Optional<JsonNode>> target =
        body -> followUps.apply(body, "the other side's ranks");
    return new SearchAnswer(request, response, counted, reference, target);
  }

  /** An answer for which no further search is sent. */
  public static SearchAnswer withoutFollowUps(
      JsonNode request, JsonNode response, @Nullable JsonNode reference) {
    return new SearchAnswer(request, response, null, reference, body -> Optional.empty());
  }

  static boolean hasExactTerms(JsonNode response) {
    return response.path("aggregations").findValues(Aggregated.ERROR_BOUND).stream()
        .allMatch(bound -> bound.asLong() == 0);
  }

  /** The response that is free of truncation, as far as we have one. */
  JsonNode exact() {
    return reference == null ? response : reference;
  }

  /** The exact number of matches; missing if it could not be had. */
  JsonNode exactTotal() {
    JsonNode hits = (counted == null ? response : counted).path("hits");
    return HitList.hasExactTotal(hits) ? HitList.total(hits) : MissingNode.getInstance();
  }

  /** Whether it is a vector search, which may miss some of the nearest neighbours. */
  boolean isApproximate() {
    List<String> vectors = List.of("query_vector", "query_vector_builder", "vector");
    return request.findValues("knn").stream()
        .anyMatch(knn -> vectors.stream().anyMatch(key -> knn.findValue(key) != null));
  }

  @Override
  public boolean isEmpty() {
    if (!response.path("suggest").isEmpty() || !response.at("/hits/hits").isEmpty()) {
      return false;
    }
    JsonNode aggregations = response.path("aggregations");
    // Aggregations see more than the hits under global, and beside a post_filter.
    return exactTotal().asLong(-1) == 0
        && aggregations.findValues("doc_count").stream().noneMatch(count -> count.asLong() > 0)
        && !(request.has("post_filter")
            && aggregations.findValues("value").stream().anyMatch(value -> value.asDouble() != 0));
  }

  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new SearchAnswer(
        request,
        change.apply(response),
        counted == null ? null : change.apply(counted),
        reference == null ? null : change.apply(reference),
        target.andThen(found -> found.map(change)));
  }
}
