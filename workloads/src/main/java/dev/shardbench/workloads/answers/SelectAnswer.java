package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a cross-source query.
 *
 * @param reference the response to {@link #referenceRequest}, where there is one
 */
public record SelectAnswer(JsonNode request, JsonNode response, @Nullable JsonNode reference)
    implements Answer {
  /**
   * A query that shows the sort values, unless this one does.
   *
   * @param ownData whether we loaded all that it reads. Only then has it a row more at each cut
   */
  public static Optional<JsonNode> referenceRequest(JsonNode request, boolean ownData) {
    return Optional.of(new Select(request).reference(ownData))
        .filter(other -> !other.equals(request));
  }

  @Override
  public boolean isEmpty() {
    return response.path("data").isEmpty();
  }

  @Override
  public Answer map(UnaryOperator<JsonNode> change) {
    return new SelectAnswer(
        request, change.apply(response), reference == null ? null : change.apply(reference));
  }
}
