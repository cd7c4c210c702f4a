package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Whether a server's response is whole. */
public final class Completeness {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<String> STATUS =
      Set.of("error", "timed_out", "_shards", "_clusters", "planner", "is_partial", "complete");

  /** The states of a remote cluster that has not given all of its part. */
  private static final List<String> UNANSWERED = List.of("skipped", "partial", "failed", "running");

  private Completeness() {}

  /**
   * Why a response does not count: it is cut short, or has an error, a time-out, a failed shard, a
   * cluster that did not answer or a truncated join. It builds no tree of the answer itself.
   */
  public static Optional<Problem> failure(byte[] response) {
    return ofStatus(response, Completeness::ofSearch);
  }

  /** The same for a call that need not report on its shards. */
  public static Optional<Problem> failureWithoutShards(byte[] response) {
    return ofStatus(response, status -> status.isObject() ? failure(status) : notJson());
  }

  /** Of the first of the searches in the response that has one. */
  public static Optional<Problem> failureOfSearches(byte[] response) {
    return ofEach(response, "responses", Completeness::ofSearch);
  }

  public static Optional<Problem> failureOfDocuments(byte[] response) {
    return ofEach(response, "docs", Completeness::failure);
  }

  /** For a response whose members may be a document's own. */
  public static Optional<Problem> failureOfJson(byte[] response) {
    return ofStatus(response, status -> status.isObject() ? Optional.empty() : notJson());
  }

  private static Optional<Problem> ofEach(
      byte[] response, String list, Function<JsonNode, Optional<Problem>> check) {
    try {
      JsonNode parts = JSON.readTree(response).path(list);
      return parts.isEmpty()
          ? failed("the response has no " + list)
          : parts.valueStream().flatMap(each -> check.apply(each).stream()).findFirst();
    } catch (IOException e) {
      return notJson();
    }
  }

  private static Optional<Problem> ofStatus(
      byte[] response, Function<JsonNode, Optional<Problem>> check) {
    try {
      return check.apply(status(response));
    } catch (IOException e) {
      return notJson();
    }
  }

  private static Optional<Problem> notJson() {
    return failed("the response is cut short, or is not JSON");
  }

  private static Optional<Problem> ofSearch(JsonNode response) {
    Optional<Problem> failure = failure(response);
    return failure.isPresent() || response.has("_shards")
        ? failure
        : failed("the response does not say whether its shards succeeded");
  }

  /** The members that say whether a response is whole; missing if it is not an object. */
  public static JsonNode status(byte[] response) throws IOException {
    ObjectNode status = JSON.createObjectNode();
    try (JsonParser parser = JSON.createParser(response)) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (STATUS.contains(name)) {
          status.set(name, value(parser));
        } else {
          parser.skipChildren();
        }
      }
      return isObject ? status : JSON.missingNode();
    }
  }

  /**
   * Every timed reply has a few flags and counts, for which the mapper takes several times as long.
   */
  private static JsonNode value(JsonParser parser) throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      ObjectNode object = JSON.createObjectNode();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        object.set(name, value(parser));
      }
      return object;
    }
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return LongNode.valueOf(parser.getLongValue());
    }
    return parser.hasToken(JsonToken.VALUE_FALSE) ? BooleanNode.FALSE : parser.readValueAsTree();
  }

  private static Optional<Problem> failure(JsonNode response) {
    if (response.has("error")) {
      return failed("the server answered with an error", response.path("error"));
    }
    if (response.path("timed_out").asBoolean()) {
      return partial("the search timed out, so its answer is partial", JSON.missingNode());
    }
    JsonNode shards = response.path("_shards");
    int total = shards.path("total").asInt();
    int failed = Math.max(shards.path("failed").asInt(), total - shards.path("successful").asInt());
    if (failed > 0) {
      return partial(failed + " of " + total + " shards failed", shards.at("/failures/0/reason"));
    }
    JsonNode clusters = response.path("_clusters");
    int missing = 0;
    for (String state : UNANSWERED) {
      missing += clusters.path(state).asInt();
    }
    if (missing > 0) {
      String count = missing + " of " + clusters.path("total").asInt();
      return partial(
          count + " clusters were skipped, failed or answered in part", JSON.missingNode());
    }
    if (response.path("planner").path("is_truncated").asBoolean()) {
      return failed("the join was truncated");
    }
    if (!response.path("complete").asBoolean(true)) {
      return failed("the list of terms is not complete: raise the body's 'timeout'");
    }
    return response.path("is_partial").asBoolean()
        ? partial("the answer is partial", JSON.missingNode())
        : Optional.empty();
  }

  private static Optional<Problem> failed(String summary) {
    return failed(summary, JSON.missingNode());
  }

  private static Optional<Problem> failed(String summary, JsonNode error) {
    String reason = reason(error);
    return Optional.of(
        new Problem(kindOf(error), reason.isEmpty() ? summary : summary + ": " + reason, summary));
  }

  private static Optional<Problem> partial(String summary, JsonNode error) {
    return failed(summary, error)
        .map(
            each ->
                each.kind() == Problem.Kind.FAILED
                    ? new Problem(Problem.Kind.PARTIAL, each.message(), summary)
                    : each);
  }

  /** By the types of a server's error and of its causes. */
  public static Problem.Kind kindOf(JsonNode error) {
    List<String> types = error.findValuesAsText("type");
    if (types.stream().anyMatch(type -> type.endsWith("rejected_execution_exception"))) {
      return Problem.Kind.OVERLOADED;
    }
    return types.contains("no_shard_available_action_exception")
        ? Problem.Kind.PARTIAL
        : Problem.Kind.FAILED;
  }

  private static String reason(JsonNode error) {
    JsonNode cause = error.path("root_cause").has(0) ? error.path("root_cause").path(0) : error;
    return cause.isTextual()
        ? cause.asText()
        : cause.path("reason").asText(cause.path("type").asText());
  }
}
