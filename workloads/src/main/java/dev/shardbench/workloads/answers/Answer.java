package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one variant answered to one call.
 *
 * @param call names the call in differences, such as {@code country=DE}; may be empty
 * @param request the search body or cross-source query with its parameters filled in, or SQL's text
 * @param response to the call as it is timed: a search response, {@code {"data": [...]}}, or SQL's
 *     {@code {"columns": [...], "rows": [[...]]}} with timestamps as epoch milliseconds
 * @param counted the response to {@link FollowUps#countRequest}, where there is one
 * @param reference the response to {@link FollowUps#referenceRequest}, or one that was exact as it
 *     is
 * @param target sends the variant another search body; it gives nothing if that fails
 */
public record Answer(
    String call,
    JsonNode request,
    JsonNode response,
    @Nullable JsonNode counted,
    @Nullable JsonNode reference,
    Function<JsonNode, Optional<JsonNode>> target) {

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
    return request.findValues("knn").stream()
        .anyMatch(
            knn ->
                Stream.of("query_vector", "query_vector_builder", "vector")
                    .anyMatch(key -> knn.findValue(key) != null));
  }

  boolean isSql() {
    return response.has("rows");
  }

  boolean isSelect() {
    return response.has("data");
  }

  /** Whether the request found nothing. */
  public boolean isEmpty() {
    if (isSql() || isSelect()) {
      return response.path("data").isEmpty() && response.path("rows").isEmpty();
    }
    if (!response.path("suggest").isEmpty() || !response.at("/hits/hits").isEmpty()) {
      return false;
    }
    JsonNode aggregations = response.path("aggregations");
    JsonNode total = exactTotal().isNumber() ? exactTotal() : HitList.total(response.path("hits"));
    // Aggregations see more than the hits under global, and beside a post_filter.
    return total.isNumber()
        && total.asLong() == 0
        && aggregations.findValues("doc_count").stream().noneMatch(count -> count.asLong() > 0)
        && !(request.has("post_filter")
            && aggregations.findValues("value").stream().anyMatch(value -> value.asDouble() != 0));
  }
}
