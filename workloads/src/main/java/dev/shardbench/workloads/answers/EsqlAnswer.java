package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.UnaryOperator;

/** The answer to an ES|QL query, with its {@code columns} and {@code values}. */
public record EsqlAnswer(JsonNode request, JsonNode response) implements Answer {
  @Override
  public boolean isEmpty() {
    return response.path("values").isEmpty();
  }

  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new EsqlAnswer(request, change.apply(response));
  }
}
