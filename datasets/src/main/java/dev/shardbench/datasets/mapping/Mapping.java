package dev.shardbench.datasets.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user's mapping, which inference adds to. Dotted names become objects, as on the server; all
 * else passes through untouched. A bad one throws {@link IllegalArgumentException}, so read a
 * server's mapping with {@link MappingView}.
 */
public record Mapping(ObjectNode json) {
  private static final Set<String> DYNAMIC_MODES =
      Set.of(
          "true", "false", "strict", "runtime", "strict_allow_templates", "false_allow_templates");

  /** Works on a copy. */
  public static Mapping of(JsonNode json) {
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      String key = entry.getKey();
      boolean wrapper = key.equals("mappings") || key.equals("_doc");
      if (wrapper || (entry.getValue().has("type") && !key.matches("properties|runtime|_.*"))) {
        throw new IllegalArgumentException(
            "'" + key + "' cannot be at the top; fields go under a top-level 'properties'");
      }
    }
    ObjectNode root = json.deepCopy();
    normalise(root, "");
    return new Mapping(root);
  }

  private static void normalise(ObjectNode object, String prefix) {
    if (!DYNAMIC_MODES.contains(dynamic(object, "true"))) {
      throw new IllegalArgumentException(
          prefix
              + "dynamic must be true, false, strict, runtime, strict_allow_templates or false_allow_templates, not "
              + object.get("dynamic"));
    }
    JsonNode given = object.get("properties");
    if (given == null) {
      return;
    }
    if (!given.isObject()) {
      throw new IllegalArgumentException(prefix + "properties must be a map of fields");
    }
    ObjectNode properties = object.putObject("properties");
    for (Map.Entry<String, JsonNode> entry : given.properties()) {
      String name = entry.getKey();
      if (!(entry.getValue() instanceof ObjectNode field)) {
        throw new IllegalArgumentException(
            "the field '" + prefix + name + "' must be a map, such as {type: keyword}");
      }
      normalise(field, prefix + name + ".");
      ObjectNode entries = JsonNodeFactory.instance.objectNode();
      ObjectNode inner = entries;
      for (int dot = firstDot(object, name); dot > 0; dot = name.indexOf('.')) {
        inner = inner.putObject(name.substring(0, dot)).putObject("properties");
        name = name.substring(dot + 1);
      }
      inner.set(name, field);
      merge(properties, entries);
    }
  }

  private static void merge(ObjectNode into, JsonNode from) {
    for (Map.Entry<String, JsonNode> entry : from.properties()) {
      if (into.get(entry.getKey()) instanceof ObjectNode existing) {
        merge(existing, entry.getValue());
      } else {
        into.set(entry.getKey(), entry.getValue());
      }
    }
  }

  /**
   * One mapping laid over another. A field that changes its type keeps nothing of the old one but
   * its inner fields.
   *
   * @param replacesFields whether that goes for every field that is not an object
   */
  public static JsonNode overlay(JsonNode below, JsonNode above, boolean replacesFields) {
    if (!below.isObject() || !above.isObject()) {
      return above;
    }
    ObjectNode merged = below.deepCopy();
    if (above.path("type").isTextual()
        && (replacesFields || !above.get("type").equals(below.get("type")))) {
      merged.retain(isObject(above) ? List.of("properties") : List.of());
    }
    above.forEachEntry(
        (key, value) -> merged.set(key, overlay(merged.path(key), value, replacesFields)));
    return merged;
  }

  /** Maps a field, unless it is mapped already or its object takes no new fields. */
  public void offer(String name, String type) {
    int dot = name.lastIndexOf('.');
    if (dot > 0 && field(name) == null) {
      offer(name.substring(0, dot), "object");
    }
    if (field(name) == null
        && (dot < 0 ? json : field(name.substring(0, dot))) instanceof ObjectNode object
        && isObject(object)
        && dynamic(object, dynamic(json, "true")).equals("true")) {
      object.withObjectProperty("properties").putObject(name.substring(dot + 1)).put("type", type);
    }
  }

  /** The definition of a field or an object, by its dotted name. */
  public @Nullable JsonNode field(String name) {
    JsonNode object = json;
    String rest = name;
    for (int dot = firstDot(object, rest); dot > 0; dot = firstDot(object, rest)) {
      object = object.path("properties").path(rest.substring(0, dot));
      rest = rest.substring(dot + 1);
    }
    return object.path("properties").get(rest);
  }

  /** Whether a value under this unmapped name may be given a field. */
  public boolean infers(String name) {
    String mode = dynamic(json, "true");
    for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
      JsonNode object = field(name.substring(0, dot));
      mode = object == null ? mode : dynamic(object, mode);
    }
    return !mode.equals("false") && !mode.equals("strict");
  }

  /** The dotted names of all fields, objects and multi-fields aside. */
  public List<String> fieldNames() {
    return MappingView.of(json).fields().stream()
        .filter(field -> !field.multiField() && !field.runtime() && !isObject(field.definition()))
        .filter(field -> field.objects().allMatch(object -> isObject(object.definition())))
        .map(MappingView.Field::name)
        .toList();
  }

  /** Where the source holds a field's values: a multi-field or an alias reads another field's. */
  public String sourcePath(String name) {
    JsonNode given = field(name);
    String target =
        given != null && given.path("type").asText().equals("alias")
            ? given.path("path").asText()
            : name;
    return MappingView.of(json).field(target).map(field -> field.owner().name()).orElse(target);
  }

  static boolean isObject(JsonNode field) {
    String type = field.path("type").asText("object");
    return type.equals("object") || type.equals("nested");
  }

  static String dynamic(JsonNode object, String inherited) {
    return object.path("enabled").asBoolean(true)
        ? object.path("dynamic").asText(inherited)
        : "false";
  }

  /** Where a key of this object splits into an inner object and its key, or -1. */
  static int firstDot(JsonNode object, String key) {
    return object.path("subobjects").asBoolean(true) ? key.indexOf('.') : -1;
  }

  /** A setting that may be one text or a list of them. */
  static List<String> texts(JsonNode setting) {
    return setting.isValueNode()
        ? List.of(setting.asText())
        : setting.valueStream().map(JsonNode::asText).toList();
  }
}
