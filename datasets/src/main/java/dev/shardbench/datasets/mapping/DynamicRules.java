package dev.shardbench.datasets.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Defines a new field from its first value: by a matching dynamic template, else by its kind. */
final class DynamicRules {
  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,18}");
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

  /** A definition for {@code properties}, or for the {@code runtime} section. */
  record NewField(ObjectNode definition, boolean runtime, boolean fromTemplate) {}

  private final DateDetection dates;
  private final boolean numericDetection;
  private final List<JsonNode> templates;

  DynamicRules(JsonNode mapping) {
    dates = new DateDetection(mapping);
    numericDetection = mapping.path("numeric_detection").asBoolean(false);
    templates =
        mapping.path("dynamic_templates").valueStream().flatMap(JsonNode::valueStream).toList();
  }

  NewField forObject(String path) {
    return define(path, "object", JsonNodeFactory.instance.objectNode(), false);
  }

  NewField forValue(String path, JsonParser parser, boolean runtime) throws IOException {
    ObjectNode plain = JsonNodeFactory.instance.objectNode();
    String kind =
        switch (parser.currentToken()) {
          case VALUE_NUMBER_INT -> "long";
          case VALUE_NUMBER_FLOAT -> "double";
          case VALUE_STRING -> "string";
          default -> "boolean";
        };
    if (kind.equals("string")) {
      String text = parser.getText();
      if (!DECIMAL.matcher(text).matches()) {
        Optional<ObjectNode> date = dates.field(text);
        if (date.isPresent()) {
          return define(path, "date", date.get(), runtime);
        }
      } else if (numericDetection) {
        kind = WHOLE.matcher(text).matches() ? "long" : "double";
      }
    }
    if (kind.equals("string") && !runtime) {
      ObjectNode keyword = plain.putObject("fields").putObject("keyword");
      keyword.put("type", "keyword").put("ignore_above", 256);
    }
    return define(path, kind, plain, runtime);
  }

  private NewField define(String path, String kind, ObjectNode plain, boolean runtime) {
    String name = path.substring(path.lastIndexOf('.') + 1);
    for (JsonNode template : templates) {
      boolean asRuntime = template.has("runtime");
      if (template.get(asRuntime ? "runtime" : "mapping") instanceof ObjectNode given
          && !(asRuntime && kind.equals("object"))
          && matches(template, path, name, kind)) {
        String type = defaultType(kind, asRuntime);
        ObjectNode definition = given.deepCopy();
        fillIn(definition, name, type);
        definition.putIfAbsent("type", definition.textNode(type));
        if (plain.has("format") && definition.path("type").asText().equals("date")) {
          definition.putIfAbsent("format", plain.get("format"));
        }
        return new NewField(definition, asRuntime, true);
      }
    }
    ObjectNode definition = plain.objectNode().put("type", defaultType(kind, runtime));
    return new NewField(definition.setAll(plain), runtime, false);
  }

  private static String defaultType(String kind, boolean runtime) {
    return switch (kind) {
      case "string" -> runtime ? "keyword" : "text";
      case "double" -> runtime ? "double" : "float";
      default -> kind;
    };
  }

  private static boolean matches(JsonNode template, String path, String name, String kind) {
    boolean regex = template.path("match_pattern").asText().equals("regex");
    Predicate<String> ofKind = pattern -> pattern.equals("*") || pattern.equals(kind);
    Predicate<String> ofName = pattern -> name.matches(regex ? pattern : wildcards(pattern));
    Predicate<String> ofPath = pattern -> path.matches(regex ? pattern : wildcards(pattern));
    // A template with no condition applies only when a bulk request names it.
    return (template.has("match_mapping_type")
            || template.has("unmatch_mapping_type")
            || template.has("match")
            || template.has("path_match"))
        && passes(
            template.path("match_mapping_type"), template.path("unmatch_mapping_type"), ofKind)
        && passes(template.path("match"), template.path("unmatch"), ofName)
        && passes(template.path("path_match"), template.path("path_unmatch"), ofPath);
  }

  private static boolean passes(JsonNode wanted, JsonNode unwanted, Predicate<String> test) {
    return (wanted.isMissingNode() || Mapping.texts(wanted).stream().anyMatch(test))
        && Mapping.texts(unwanted).stream().noneMatch(test);
  }

  private static String wildcards(String pattern) {
    return Pattern.quote(pattern).replace("*", "\\E.*\\Q");
  }

  private static void fillIn(ObjectNode definition, String name, String type) {
    for (Map.Entry<String, JsonNode> entry : definition.properties()) {
      if (entry.getValue() instanceof ObjectNode inner) {
        fillIn(inner, name, type);
      } else if (entry.getValue().isTextual()) {
        String text = entry.getValue().asText().replace("{name}", name);
        entry.setValue(definition.textNode(text.replace("{dynamic_type}", type)));
      }
    }
  }
}
