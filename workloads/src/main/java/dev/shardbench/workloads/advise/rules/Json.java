package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;

/** Builds the small trees that rules put into searches. */
final class Json {
  private Json() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ObjectNode of(String key, JsonNode value) {
    return object().set(key, value);
  }

  static ArrayNode list(Collection<? extends JsonNode> items) {
    return JsonNodeFactory.instance.arrayNode().addAll(items);
  }

  /** It shares its members with the original. */
  static ObjectNode copy(JsonNode original) {
    ObjectNode copy = object();
    original.forEachEntry(copy::set);
    return copy;
  }

  static ObjectNode exists(String field) {
    return of("exists", object().put("field", field));
  }

  /** Matches as the filter does, with the boost and the name of {@code options}. */
  static ObjectNode constantScore(JsonNode filter, JsonNode options) {
    return of("constant_score", copy(options).retain("boost", "_name").set("filter", filter));
  }
}
