package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.SearchAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A search template. The braces in its {@code source} are the server's, so only its {@code params}
 * take parameters.
 */
final class TemplateOperation extends Operation {
  static final Operation INSTANCE = new TemplateOperation();

  private static final Operation RENDER =
      new PlainOperation("_render/template", "template_output") {
        @Override
        public HttpCall encode(Call call) {
          return HttpCall.post("/" + endpoint(), call.body());
        }
      };

  private TemplateOperation() {
    super("_search/template", SERVER_KEYS);
  }

  @Override
  public Call read(RequestKeys keys) {
    Call call = keys.indexCall(this, (options, body) -> {});
    if (call.options().containsKey(PagedSearchOperation.SCROLL)) {
      throw keys.mistake("a template with 'scroll' cannot be checked and repeated");
    }
    return call;
  }

  @Override
  JsonNode fillBody(JsonNode body, Function<String, JsonNode> values) {
    ObjectNode filled = body.deepCopy();
    JsonNode params = body.get("params");
    return params == null ? filled : filled.set("params", Template.fill(params, values));
  }

  @Override
  public Optional<Call> withoutRequestCache(Call call) {
    return SearchOperation.INSTANCE.withoutRequestCache(call);
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failure(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    return answer(call, replies.to(call), replies);
  }

  /**
   * The rules for a search need its sort and its aggregations, which only the server can fill in.
   */
  static Answer answer(Call call, JsonNode response, Replies replies) {
    JsonNode template = call.body().<ObjectNode>deepCopy().retain("id", "source", "params");
    Optional<JsonNode> rendered =
        replies.followUp(call.as(RENDER, template), "the rendered template");
    if (rendered.isEmpty()) {
      return SearchAnswer.withoutFollowUps(JsonNodeFactory.instance.objectNode(), response, null);
    }
    Call search = call.as(SearchOperation.INSTANCE, rendered.get().path("template_output"));
    return SearchOperation.answer(search, response, replies);
  }

  @Override
  public List<String> followUps(boolean ownData, int values) {
    List<String> calls = new ArrayList<>(MultiSearchOperation.SEARCHES.followUps(ownData, values));
    calls.add(0, "as POST /_render/template: up to " + values);
    return calls;
  }
}
