package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.UnaryOperator;

/** An answer with no rule but equality, such as a document. */
public record PlainAnswer(JsonNode request, JsonNode response, boolean isEmpty) implements Answer {
  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new PlainAnswer(request, change.apply(response), isEmpty);
  }
}
