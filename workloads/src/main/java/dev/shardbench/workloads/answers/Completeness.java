package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Whether a response is whole, and whether it holds anything. */
final class Completeness {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<String> HEAD = Set.of("error", "timed_out", "_shards");

  private Completeness() {}

  static Optional<String> failure(JsonNode response) {
    if (response.has("error")) {
      return Optional.of("the server answered with an error: " + reason(response.path("error")));
    }
    if (response.path("timed_out").asBoolean()) {
      return Optional.of("the search timed out, so its answer is partial");
    }
    JsonNode shards = response.path("_shards");
    int total = shards.path("total").asInt();
    int failed = Math.max(shards.path("failed").asInt(), total - shards.path("successful").asInt());
    if (failed > 0) {
      JsonNode first = shards.path("failures").path(0).path("reason");
      String cause = first.isMissingNode() ? "" : ": " + reason(first);
      return Optional.of(failed + " of " + total + " shards failed" + cause);
    }
    if (response.path("planner").path("is_truncated").asBoolean()) {
      return Optional.of("the join was truncated");
    }
    return response.has("_shards") || response.has("data") || response.has("rows")
        ? Optional.empty()
        : Optional.of("the response does not say whether its shards succeeded");
  }

  static Optional<String> failure(byte[] response) {
    ObjectNode head = JSON.createObjectNode();
    try (JsonParser parser = JSON.createParser(response)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {

        parser.nextToken();
        if (HEAD.contains(name)) {
          head.set(name, parser.readValueAsTree());
        } else {
          parser.skipChildren();
        }
        if (head.has("timed_out") && head.has("_shards")) {
          break;
        }
      }
    } catch (IOException e) {
      return Optional.of("the response is not valid JSON");
    }
    return failure(head);
  }

  private static String reason(JsonNode error) {
    JsonNode cause = error.path("root_cause").has(0) ? error.path("root_cause").path(0) : error;
    return cause.isTextual()
        ? cause.asText()
        : cause.path("reason").asText(cause.path("type").asText());
  }

  static boolean isEmpty(JsonNode response) {
    if (response.has("data") || response.has("rows")) {
      return response.path("data").isEmpty() && response.path("rows").isEmpty();
    }
    JsonNode hits = response.path("hits");
    JsonNode aggregations = response.path("aggregations");
    if (!hits.has("total")) {
      return hits.path("hits").isEmpty() && aggregations.isEmpty();
    }
    // Aggregations see more than the hits under global, and beside a post_filter.
    return HitList.total(hits).asLong() == 0
        && aggregations.findValues("doc_count").stream().noneMatch(count -> count.asLong() > 0);
  }
}
