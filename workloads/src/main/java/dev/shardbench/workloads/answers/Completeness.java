package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.core.JsonParser;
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
    ObjectNode status = JSON.createObjectNode();
    try (JsonParser parser = JSON.createParser(response)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (STATUS.contains(name)) {
          status.set(name, parser.readValueAsTree());
        } else {

          parser.skipChildren();
        }
      }
    } catch (IOException e) {
      return failed("the response is cut short, or is not JSON", "");
    }
    return failure(status);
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
      return failed(
          missing
              + " of "
              + clusters.path("total").asInt()
              + " clusters were skipped, failed or answered in part",
          "");
    }
    if (response.at("/planner/is_truncated").asBoolean()) {
      return failed("the join was truncated", "");
    }
    return response.has("_shards")
        ? Optional.empty()
        : failed("the response does not say whether its shards succeeded", "");
  }

  private static Optional<Problem> failed(String summary, String reason) {
    return Optional.of(
        new Problem(
            Problem.Kind.FAILED, reason.isEmpty() ? summary : summary + ": " + reason, summary));
  }

  private static String reason(JsonNode error) {
    JsonNode cause = error.path("root_cause").has(0) ? error.path("root_cause").path(0) : error;
    return cause.isTextual()
        ? cause.asText()
        : cause.path("reason").asText(cause.path("type").asText());
  }
}
