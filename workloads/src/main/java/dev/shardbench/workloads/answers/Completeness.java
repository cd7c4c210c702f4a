package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a response to a search is whole. */
public final class Completeness {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<String> STATUS =
      Set.of("error", "timed_out", "_shards", "_clusters", "planner");

  private Completeness() {}

  /**
   * Why a response does not count: it is cut short, or has an error, a time-out, a failed shard, a
   * cluster that did not answer or a truncated join. It builds no tree of the answer itself.
   */
  public static Optional<Problem> failure(byte[] response) {
    try {
      return failure(status(response));
    } catch (IOException e) {
      return failed("the response is cut short, or is not JSON", "");
    }
  }

  /** The members that say whether a response is whole; missing if it is not an object. */
  public static JsonNode status(byte[] response) throws IOException {
    ObjectNode status = JSON.createObjectNode();
    try (JsonParser parser = JSON.createParser(response)) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (STATUS.contains(name)) {
          status.set(name, parser.readValueAsTree());
        } else {
          parser.skipChildren();
        }
      }
      return isObject ? status : JSON.missingNode();
    }
  }

  private static Optional<Problem> failure(JsonNode response) {
    if (response.has("error")) {
      return failed("the server answered with an error", reason(response.path("error")));
    }
    if (response.path("timed_out").asBoolean()) {
      return failed("the search timed out, so its answer is partial", "");
    }
    JsonNode shards = response.path("_shards");
    int total = shards.path("total").asInt();
    int failed = Math.max(shards.path("failed").asInt(), total - shards.path("successful").asInt());
    if (failed > 0) {
      return failed(
          failed + " of " + total + " shards failed", reason(shards.at("/failures/0/reason")));
    }
    JsonNode clusters = response.path("_clusters");
    int missing =
        Stream.of("skipped", "partial", "failed", "running")
            .mapToInt(state -> clusters.path(state).asInt())
            .sum();
    if (missing > 0) {
      String count = missing + " of " + clusters.path("total").asInt();
      return failed(count + " clusters were skipped, failed or answered in part", "");
    }
    if (response.at("/planner/is_truncated").asBoolean()) {
      return failed("the join was truncated", "");
    }
    return response.has("_shards")
        ? Optional.empty()
        : failed("the response does not say whether its shards succeeded", "");
  }

  private static Optional<Problem> failed(String summary, String reason) {
    String message = reason.isEmpty() ? summary : summary + ": " + reason;
    return Optional.of(new Problem(Problem.Kind.FAILED, message, summary));
  }

  private static String reason(JsonNode error) {
    JsonNode cause = error.path("root_cause").has(0) ? error.path("root_cause").path(0) : error;
    return cause.isTextual()
        ? cause.asText()
        : cause.path("reason").asText(cause.path("type").asText());
  }
}
