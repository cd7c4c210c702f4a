package dev.shardbench.datasets.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A mapping that is laid over a complete one. An object that says what to do with unmapped fields
 * replaces the one below, and null removes a field or a parameter. A bad one throws {@link
 * IllegalArgumentException}.
 *
 * @param replacesFields whether a field that it names keeps none of its old parameters
 */
public record MappingChange(JsonNode json, boolean replacesFields) {
  /** The type of a removed field during inference, which would otherwise add it again. */
  private static final String REMOVED = "_removed";

  /** The changed mapping, which {@code inference} completes. */
  public Mapping applyTo(JsonNode complete, Consumer<Mapping> inference) {
    JsonNode marked = json.deepCopy();
    markRemoved(marked);
    Mapping above = Mapping.of(marked);
    Mapping below = Mapping.of(complete);
    if (isWhole(json)) {
      below.json().removeAll();
    } else {
      requireRemovedFields(above, below);
      clearReplacedObjects(below.json(), above.json());
    }
    JsonNode merged = Mapping.overlay(below.json(), above.json(), replacesFields);
    removeNulls(merged);
    Mapping changed = Mapping.of(merged);
    inference.accept(changed);
    removeMarked(changed.json(), "true");
    return changed;
  }

  private static boolean isWhole(JsonNode object) {
    return object.hasNonNull("dynamic") || object.hasNonNull("dynamic_templates");
  }

  private static void markRemoved(JsonNode object) {
    for (Map.Entry<String, JsonNode> field : object.path("properties").properties()) {
      if (field.getValue().isNull()) {
        field.setValue(JsonNodeFactory.instance.objectNode().put("type", REMOVED));
      }
      markRemoved(field.getValue());
    }
  }

  private static void requireRemovedFields(Mapping above, Mapping below) {
    for (MappingView.Field field : MappingView.of(above.json()).fields()) {
      if (field.type().equals(REMOVED) && below.field(field.name()) == null) {
        throw new IllegalArgumentException(
            "null cannot remove '"
                + field.name()
                + "': the mapping has no such field under 'properties'");
      }
    }
  }

  private static void clearReplacedObjects(JsonNode below, JsonNode above) {
    for (Map.Entry<String, JsonNode> field : above.path("properties").properties()) {
      if (below.path("properties").get(field.getKey()) instanceof ObjectNode old) {
        if (isWhole(field.getValue()) || !field.getValue().path("enabled").asBoolean(true)) {
          old.remove("properties");
        }
        clearReplacedObjects(old, field.getValue());
      }
    }
  }

  private static void removeNulls(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.removeIf(JsonNode::isNull).forEach(MappingChange::removeNulls);
      if (object.has("type") && object.path("fields").isEmpty()) {
        object.remove("fields");
      }
    }
  }

  /** The documents still have a removed field, so its object must pass over unmapped ones. */
  private static void removeMarked(ObjectNode object, String inherited) {
    String dynamic = Mapping.dynamic(object, inherited);
    if (object.get("properties") instanceof ObjectNode fields) {
      int before = fields.size();
      fields.removeIf(field -> field.path("type").asText().equals(REMOVED));
      fields.forEach(field -> removeMarked((ObjectNode) field, dynamic));
      if (fields.size() < before && !dynamic.equals("false")) {
        object.put("dynamic", false);
      }
    }
  }
}
