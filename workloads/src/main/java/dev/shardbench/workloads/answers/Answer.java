package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * What one variant answered to one untimed call.
 *
 * @param call names the call in differences, such as {@code country=DE}; may be empty
 * @param request the search body or cross-source query as written, with its parameters filled in;
 *     for SQL it is not read
 * @param response a search response, {@code {"data": [...]}}, or SQL's {@code {"columns": [...],
 *     "rows": [[...]]}} with timestamps as epoch milliseconds
 * @param reference the response to {@link Answers#referenceRequest}, where there is one
 */
public record Answer(
    String call, JsonNode request, JsonNode response, @Nullable JsonNode reference) {
  /** The response that is free of truncation, as far as we have one. */
  JsonNode exact() {
    return reference == null ? response : reference;
  }

  boolean isSql() {
    return response.has("rows");
  }

  boolean isSelect() {
    return response.has("data");
  }
}
