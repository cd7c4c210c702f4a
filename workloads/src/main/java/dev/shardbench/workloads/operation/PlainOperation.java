package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.PlainAnswer;
import java.util.Optional;

/** A call whose answer is one member of its reply, which must be equal. */
class PlainOperation extends Operation {
  static final Operation TERMS_ENUM = new PlainOperation("_terms_enum", "terms");
  static final Operation FIELD_CAPS = new PlainOperation("_field_caps", "fields");
  static final Operation VALIDATE = new PlainOperation("_validate/query", "valid");

  private final String member;

  PlainOperation(String endpoint, String member) {
    super(endpoint, SERVER_KEYS);
    this.member = member;
  }

  @Override
  public Call read(RequestKeys keys) {
    return keys.indexCall(this, (options, body) -> {});
  }

  /** Some of them refuse an empty object. */
  @Override
  public HttpCall encode(Call call) {
    return call.body().isEmpty()
        ? new HttpCall("POST", call.path(), new byte[0])
        : super.encode(call);
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failureWithoutShards(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    ObjectNode response = replies.to(call).<ObjectNode>deepCopy().retain(member);
    // Where a field differs between indices they are named, and each variant's have other names.
    response
        .findParents("searchable")
        .forEach(type -> ((ObjectNode) type).removeIf(JsonNode::isArray));
    JsonNode value = response.path(member);
    return new PlainAnswer(call.body(), response, value.isContainerNode() && value.isEmpty());
  }
}
