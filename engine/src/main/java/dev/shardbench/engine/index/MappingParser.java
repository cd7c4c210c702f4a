package dev.shardbench.engine.index;

import dev.shardbench.engine.index.IndexMapping.Unmapped;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads Elasticsearch's mapping syntax, and refuses the types and parameters that we lack. */
final class MappingParser {
  private final Map<String, MappedField> fields = new TreeMap<>();
  private final Map<String, Unmapped> objects = new TreeMap<>();

  private MappingParser() {}

  static IndexMapping parse(JsonValue json, List<String> defaultFields) {
    // Detection and templates only affect mapping inference, which has already run, and the
    // timestamp of a data stream only its writes.
    JsonObject root =
        json.object(
            "properties",
            "dynamic",
            "_routing",
            "_meta",
            "date_detection",
            "numeric_detection",
            "dynamic_date_formats",
            "dynamic_templates",
            "_data_stream_timestamp",
            "composite");
    MappingParser parser = new MappingParser();
    parser.object("", root, Unmapped.NEEDS_MAPPING);
    boolean routingRequired =
        root.optional("_routing")
            .map(routing -> routing.object("required").bool("required", false))
            .orElse(false);
    StarTree starTree =
        root.optional("composite").map(new StarTreeParser(parser.fields)::parse).orElse(null);
    return new IndexMapping(
        parser.fields, parser.objects, routingRequired, starTree, defaultFields);
  }

  private void object(String path, JsonObject json, Unmapped inherited) {
    Unmapped unmapped = json.optional("dynamic").map(MappingParser::dynamic).orElse(inherited);
    objects.put(path, unmapped);
    members(json, "properties")
        .forEach((key, property) -> property(path.isEmpty() ? key : path + "." + key, property));
  }

  private void property(String name, JsonValue json) {
    if (IndexMapping.isMetadata(name)) {
      throw json.invalid("[" + name + "] is a metadata field, which cannot be mapped");
    }
    if (name.isBlank() || name.startsWith(".") || name.endsWith(".") || name.contains("..")) {
      throw json.invalid("a field name cannot have an empty part");
    }
    Unmapped inherited = parentOf(name, json);
    boolean isObject =
        json.object().optional("type").map(JsonValue::text).orElse("object").equals("object");
    if (fields.containsKey(name) || (!isObject && objects.containsKey(name))) {
      throw json.invalid("[" + name + "] is mapped twice");
    }
    if (isObject) {
      object(name, json.object("type", "properties", "dynamic"), inherited);
    } else {
      field(name, name, json.object());
    }
  }

  /** Declares the objects that a dotted name implies, and returns the innermost one's rule. */
  private Unmapped parentOf(String name, JsonValue json) {
    String parent = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    if (fields.containsKey(parent)) {
      throw json.invalid("[" + parent + "] is mapped both as a value and as an object");
    }
    Unmapped rule = objects.get(parent);
    if (rule == null) {
      rule = parentOf(parent, json);
      objects.put(parent, rule);
    }
    return rule;
  }

  private MappedField field(String name, String sourcePath, JsonObject json) {
    boolean scored = !json.required("type").text().equals("match_only_text");
    FieldType type = scored ? json.required("type").as(FieldType::named) : FieldType.TEXT;
    json.allowOnly(parameters(type));
    if (json.has("analyzer") && !json.required("analyzer").text().equals("standard")) {
      throw json.required("analyzer").expected("[standard], the only analyzer supported");
    }
    List<MappedField> multiFields = new ArrayList<>();
    for (Map.Entry<String, JsonValue> child : members(json, "fields").entrySet()) {
      if (child.getKey().contains(".")) {
        throw child.getValue().invalid("the name of a multi-field cannot contain a dot");
      }
      multiFields.add(field(name + "." + child.getKey(), sourcePath, child.getValue().object()));
    }
    MappedField field =
        new MappedField(
            name,
            sourcePath,
            type,
            json.bool("index", true),
            json.bool("doc_values", type != FieldType.TEXT),
            json.bool("coerce", true),
            scored,
            json.optional("format").map(text -> text.as(DateFormat::of)).orElse(DateFormat.DEFAULT),
            json.integerAtLeast("ignore_above", 0, Integer.MAX_VALUE),
            json.optional("null_value").map(JsonValue::text).orElse(null),
            List.copyOf(multiFields));
    if (json.has("null_value")) {
      json.required("null_value")
          .as(text -> type.isString() ? type.term(text) : field.encode(text));
    }
    fields.put(name, field);
    return field;
  }

  private static String[] parameters(FieldType type) {
    List<String> parameters = new ArrayList<>(List.of("type", "index", "fields", "meta"));
    parameters.addAll(
        switch (type) {
          case TEXT -> List.of("analyzer");
          case KEYWORD -> List.of("doc_values", "null_value", "ignore_above");
          case DATE -> List.of("doc_values", "null_value", "format");
          case BOOLEAN, IP -> List.of("doc_values", "null_value");
          default -> List.of("doc_values", "null_value", "coerce");
        });
    return parameters.toArray(String[]::new);
  }

  private static Unmapped dynamic(JsonValue json) {
    return switch (json.text()) {
      case "true", "strict_allow_templates" -> Unmapped.NEEDS_MAPPING;
      case "false" -> Unmapped.IGNORED;
      case "strict" -> Unmapped.REFUSED;
      default -> throw json.expected("true, false or strict");
    };
  }

  private static Map<String, JsonValue> members(JsonObject json, String key) {
    return json.optional(key).map(value -> value.object().members()).orElse(Map.of());
  }
}
