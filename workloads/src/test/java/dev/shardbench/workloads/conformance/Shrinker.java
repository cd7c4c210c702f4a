package dev.shardbench.workloads.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes parts out of a request for as long as it still shows its fault. */
final class Shrinker {
  private Shrinker() {}

  static JsonNode shrink(JsonNode request, Predicate<JsonNode> showsFault) {
    Optional<JsonNode> smaller = smaller(request).stream().filter(showsFault).findFirst();
    return smaller.isPresent() ? shrink(smaller.get(), showsFault) : request;
  }

  private static List<JsonNode> smaller(JsonNode node) {
    List<JsonNode> smaller = new ArrayList<>();
    if (node instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> member : object.properties()) {
        smaller.add(object.deepCopy().without(member.getKey()));
      }
      for (JsonNode inner : object.path("aggs").findValues("aggs")) {
        smaller.add(object.deepCopy().set("aggs", inner));
      }
      for (String occurrence : List.of("must", "filter", "should", "must_not")) {
        object.path("bool").path(occurrence).forEach(smaller::add);
      }
      for (Map.Entry<String, JsonNode> member : object.properties()) {
        for (JsonNode value : smaller(member.getValue())) {
          smaller.add(object.deepCopy().set(member.getKey(), value));
        }
      }
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        ArrayNode shorter = array.deepCopy();
        shorter.remove(i);
        smaller.add(shorter);
        for (JsonNode value : smaller(array.get(i))) {
          ArrayNode changed = array.deepCopy();
          changed.set(i, value);
          smaller.add(changed);
        }
      }
    }
    return smaller;
  }
}
