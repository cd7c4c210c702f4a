package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The answers to the parts of one call, which are compared in their order.
 *
 * @param name of their list in the reply
 */
public record AnswerList(JsonNode request, String name, List<Answer> parts) implements Answer {
  @Override
  public boolean isEmpty() {
    return parts.stream().allMatch(Answer::isEmpty);
  }

  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new AnswerList(request, name, parts.stream().map(part -> part.map(change)).toList());
  }
}
