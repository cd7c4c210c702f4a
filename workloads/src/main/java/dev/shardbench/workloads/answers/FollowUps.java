package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** The further untimed requests that an answer needs before it can be compared. */
public final class FollowUps {
  /** The most searches that look up tied hits, for one call and one side of a comparison. */
  public static final int MAX_LOOK_UPS = HitLookUp.MAX_SEARCHES;

  /** The {@code shard_size} of a request for exact terms. */
  public static final int MAX_SHARD_SIZE = 65_536;

  private FollowUps() {}

  /** A search for the exact total, unless the response has it. */
  public static Optional<JsonNode> countRequest(JsonNode request, JsonNode response) {
    if (!response.has("hits") || HitList.hasExactTotal(response.path("hits"))) {
      return Optional.empty();
    }
    ObjectNode body = request.deepCopy();
    return Optional.of(
        body.put("track_total_hits", true).without(List.of("aggs", "aggregations", "profile")));
  }

  /** Whether no shard held back a term that could change this response. */
  public static boolean hasExactTerms(JsonNode response) {
    return response.path("aggregations").findValues(Aggregated.ERROR_BOUND).stream()
        .allMatch(bound -> bound.asLong() == 0);
  }

  /**
   * A request whose answer shows what the first one's hides: {@code terms} that the shards hardly
   * truncate, or a cross-source query with its sort values and ties.
   *
   * @param ownData whether we loaded all that it reads. If not, no size or limit is raised
   */
  public static Optional<JsonNode> referenceRequest(
      JsonNode request, JsonNode response, boolean ownData) {
    JsonNode reference = request;
    if (Select.isSelect(request)) {
      reference = new Select(request).reference(ownData);
    } else if (ownData && request.isObject() && !isExact(request, response)) {
      reference = Aggregation.untruncated(request, MAX_SHARD_SIZE);
    }
    return reference.equals(request) ? Optional.empty() : Optional.of(reference);
  }

  /** Whether the response has {@code terms} that could have been truncated, and were not. */
  public static boolean isOwnReference(JsonNode request, JsonNode response) {
    return response.has("aggregations")
        && isExact(request, response)
        && !Aggregation.untruncated(request, MAX_SHARD_SIZE).equals(request);
  }

  /** A {@code min_doc_count} above 1 can drop terms with no sign in the stated bounds. */
  private static boolean isExact(JsonNode request, JsonNode response) {
    return hasExactTerms(response) && !new Aggregation(request).holdsTermsThatDropRareOnes();
  }
}
