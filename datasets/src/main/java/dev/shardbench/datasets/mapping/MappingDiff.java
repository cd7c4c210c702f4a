package dev.shardbench.datasets.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Says how two complete mappings differ. */
public final class MappingDiff {
  private static final String UNMAPPED = "unmapped";

  private MappingDiff() {}

  /**
   * Names every field that differs, such as "a, b (keyword to unmapped)". Those that differ alike
   * share an entry.
   */
  public static List<String> between(JsonNode before, JsonNode after) {
    Map<String, JsonNode> old = parameters(before);
    Map<String, JsonNode> now = parameters(after);
    Set<String> names = new LinkedHashSet<>(old.keySet());
    names.addAll(now.keySet());
    Map<String, List<String>> byChange = new LinkedHashMap<>();
    for (String name : names) {
      JsonNode first = old.getOrDefault(name, MissingNode.getInstance());
      JsonNode second = now.getOrDefault(name, MissingNode.getInstance());
      if (!first.equals(second)) {
        String change = describe(first, second) + " to " + describe(second, first);
        byChange.computeIfAbsent(change, any -> new ArrayList<>()).add(name);
      }
    }
    return byChange.entrySet().stream()
        .map(change -> String.join(", ", change.getValue()) + " (" + change.getKey() + ")")
        .toList();
  }

  /** Each field's own parameters. Values are text, since a server reads false and "false" alike. */
  private static Map<String, JsonNode> parameters(JsonNode mapping) {
    Map<String, JsonNode> all = new LinkedHashMap<>();
    ObjectNode root = mapping.<ObjectNode>deepCopy().remove(List.of("runtime", "derived", "_meta"));
    all.put("the top level", own(root).put("type", "object"));
    for (MappingView.Field field : MappingView.of(mapping).fields()) {
      String name = field.runtime() ? "runtime field " + field.name() : field.name();
      all.put(name, own(field.definition()).put("type", field.type()));
    }
    return all;
  }

  private static ObjectNode own(JsonNode definition) {
    ObjectNode own = JsonNodeFactory.instance.objectNode();
    definition.forEachEntry(
        (key, value) -> own.set(key, value.isValueNode() ? own.textNode(value.asText()) : value));
    return own.remove(List.of("properties", "fields"));
  }

  /** Its type, with the parameters that the other side lacks. */
  private static String describe(JsonNode field, JsonNode other) {
    StringJoiner parameters = new StringJoiner(" and ", " with ", "").setEmptyValue("");
    for (Map.Entry<String, JsonNode> each : field.properties()) {
      JsonNode value = each.getValue();
      if (!each.getKey().equals("type") && !value.equals(other.get(each.getKey()))) {
        String text = value.isValueNode() ? value.asText() : value.toString();
        parameters.add(each.getKey() + (value.isArray() ? "" : ": " + text));
      }
    }
    return field.path("type").asText(UNMAPPED) + parameters;
  }
}
