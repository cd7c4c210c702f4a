package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.SearchAnswer;
import java.util.List;
import java.util.Optional;

/**
 * A count. Its answer is that of a search for the exact total, so it compares with one, and with
 * SQL.
 */
final class CountOperation extends Operation {
  static final Operation INSTANCE = new CountOperation();

  private CountOperation() {
    super("_count", SERVER_KEYS);
  }

  @Override
  public Call read(RequestKeys keys) {
    return keys.indexCall(this, SearchParameters::moveQuery);
  }

  @Override
  public List<Call> searches(Call call) {
    return List.of(call);
  }

  @Override
  public Optional<Call> withoutRequestCache(Call call) {
    return Optional.empty();
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failure(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    ObjectNode response = JsonNodeFactory.instance.objectNode();
    ObjectNode hits = response.putObject("hits");
    hits.putObject("total").put("relation", "eq").set("value", replies.to(call).path("count"));
    hits.putArray("hits");
    JsonNode request =
        call.body().<ObjectNode>deepCopy().put("size", 0).put("track_total_hits", true);
    return SearchAnswer.withoutFollowUps(request, response, null);
  }
}
