package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.UnaryOperator;

/**
 * The answer to a statement, whose text is the {@code request}.
 *
 * @param response {@code {"columns": [...], "rows": [[...]]}}, with timestamps as epoch
 *     milliseconds
 */
public record SqlAnswer(JsonNode request, JsonNode response) implements Answer {
  @Override
  public boolean isEmpty() {
    return response.path("rows").isEmpty();
  }

  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new SqlAnswer(request, change.apply(response));
  }
}
