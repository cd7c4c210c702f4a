package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;

/** A cross-source query, or one of its steps. */
record Select(JsonNode body) {

  Map<String, Select> steps() {
    Map<String, Select> steps = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : body.path("query").properties()) {
      if (entry.getValue().has("selection")) {
        steps.put(entry.getKey(), new Select(entry.getValue()));
      }
    }
    return steps;
  }

  /** Empty when there is no sort. */
  String sortBy() {
    return body.path("sortBy").asText();
  }

  long offset() {
    return body.path("offset").asLong();
  }

  long limit() {
    return body.path("limit").asLong(Long.MAX_VALUE);
  }

  /**
   * A copy that selects each sort field. If {@code widened}, it has one row more at each cut, to
   * show whether that ties.
   */
  JsonNode reference(boolean widened) {
    JsonNode copy = body.deepCopy();
    new Select(copy).revealTies(widened);
    return copy;
  }

  private void revealTies(boolean widened) {
    if (!sortBy().isEmpty()
        && body instanceof ObjectNode step
        && step.get("selection") instanceof ObjectNode selection) {
      selection.put(sortBy(), true);
      int before = offset() > 0 ? 1 : 0;
      if (widened && limit() > 0 && limit() < Integer.MAX_VALUE - 2) {
        step.put("limit", (int) limit() + before + 1);
      }
      if (widened && before > 0) {
        step.put("offset", offset() - before);
      }
    }
    steps().values().forEach(step -> step.revealTies(widened));
  }
}
