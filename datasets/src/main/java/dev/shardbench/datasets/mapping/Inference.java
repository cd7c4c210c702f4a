package dev.shardbench.datasets.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.DynamicRules.NewField;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a mapping what Elasticsearch would add, document by document: a field's first value
 * decides its type. Whether later values suit that type is for each target to say.
 */
public final class Inference {
  /** For an index that passes over no field because it has too many. */
  public static final int NO_FIELD_LIMIT = Integer.MAX_VALUE;

  private static final int MAX_FIELDS = 10_000;
  private static final int MAX_DEPTH = 50;
  private static final Set<String> METADATA =
      Set.of(
          "_id",
          "_index",
          "_routing",
          "_source",
          "_version",
          "_seq_no",
          "_field_names",
          "_ignored");

  /** A field or object that documents have used, with what the mapping says of it. */
  private static final class Node {
    final String path;
    final int depth;
    final ObjectNode definition;
    final boolean object;
    final String dynamic;
    final Map<String, Node> children = new HashMap<>();
    final boolean isoDate;
    final boolean runtime;
    long lastDocument;

    Node(String path, int depth, ObjectNode definition, String inheritedDynamic) {
      this.path = path;
      this.depth = depth;
      this.definition = definition;
      object = Mapping.isObject(definition);
      isoDate = definition.path("type").asText().startsWith("date") && !definition.has("format");
      dynamic = Mapping.dynamic(definition, inheritedDynamic);
      runtime = dynamic.equals("runtime");
    }

    String pathOf(String name) {
      return depth == 0 ? name : path + "." + name;
    }
  }

  private final DynamicRules rules;
  private final boolean rejectsAmbiguousDates;
  private final Node root;
  private final Set<String> multiValued = new HashSet<>();
  private long document;
  private int added;
  private int room;

  /**
   * With {@code rejectsAmbiguousDates}, a value such as 03/04/2021 is refused where it would create
   * a text field, or go into a date field with no format. A new field that would take the mapping
   * past {@code fieldLimit} stays unmapped.
   */
  public Inference(Mapping mapping, boolean rejectsAmbiguousDates, int fieldLimit) {
    room = fieldLimit - MappingView.of(mapping.json()).fields().size();
    this.rejectsAmbiguousDates = rejectsAmbiguousDates;
    rules = new DynamicRules(mapping.json());
    root = new Node("", 0, mapping.json(), "true");
  }

  /**
   * Reads the document at whose start the parser stands, to its end.
   *
   * @throws IllegalArgumentException if no index with this mapping could take it
   */
  public void read(JsonParser parser) throws IOException {
    document++;
    readObject(root, "", parser);
  }

  /** The mapped fields that had several values in some document. */
  public Set<String> multiValued() {
    return multiValued;
  }

  private void readObject(Node object, String prefix, JsonParser parser) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      if (object.depth == 0 && METADATA.contains(key)) {
        throw new IllegalArgumentException(
            "'" + key + "' is metadata and cannot be in a document; leave it out with 'drop'");
      }
      if (object.depth > 0 || !key.equals("_doc_count")) {
        readValue(object, prefix.isEmpty() ? key : prefix + key, parser);
      } else {
        parser.skipChildren();
      }
    }
  }

  private void readValue(Node parent, String key, JsonParser parser) throws IOException {
    Node node = parent.children.get(key);
    JsonToken token = parser.currentToken();
    if (node == null) {
      int dot = Mapping.firstDot(parent.definition, key);
      if (dot >= 0) {
        readDotted(parent, key, dot, parser);
        return;
      }
      node = mapped(parent, key);
    }
    if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        readValue(parent, key, parser);
      }
      return;
    }
    if (token == JsonToken.VALUE_NULL || (node == null && parent.dynamic.equals("false"))) {
      parser.skipChildren();
      return;
    }
    boolean isObject = token == JsonToken.START_OBJECT;
    if (node == null) {
      if (isObject && !parent.definition.path("subobjects").asBoolean(true)) {
        readObject(parent, key + ".", parser);
        return;
      }
      node = isObject ? addObject(parent, key) : addValue(parent, key, parser);
    }
    if (node == null) {
      parser.skipChildren();
      return;
    }
    if (node.isoDate) {
      refuseLocalDate(node.path, parser);
    }
    if (node.object && isObject) {
      readObject(node, "", parser);
      return;
    }
    if (!node.object && node.lastDocument == document) {
      multiValued.add(node.path);
    }
    node.lastDocument = document;
    parser.skipChildren();
  }

  private void readDotted(Node parent, String key, int dot, JsonParser parser) throws IOException {
    String name = key.substring(0, dot);
    Node object = mapped(parent, name);
    if (object == null && !parent.dynamic.equals("false")) {
      object = addObject(parent, name);
    }
    if (object == null || !object.object) {
      parser.skipChildren();
    } else if (dot == key.length() - 1) {
      throw new IllegalArgumentException("the field name '" + key + "' ends with a dot");
    } else {
      readValue(object, key.substring(dot + 1), parser);
    }
  }

  /** Null if the name is not mapped, which a strict mapping does not allow. */
  private @Nullable Node mapped(Node parent, String name) {
    if (parent.children.containsKey(name)) {
      return parent.children.get(name);
    }
    JsonNode found = parent.definition.path("properties").path(name);
    if (!found.isObject() && root.definition.has("runtime")) {
      found = root.definition.path("runtime").path(parent.pathOf(name));
    }
    if (!found.isObject() && parent.dynamic.equals("strict")) {
      throw notAllowed(parent, name);
    }
    return found instanceof ObjectNode definition ? remember(parent, name, definition) : null;
  }

  private static IllegalArgumentException notAllowed(Node parent, String name) {
    return new IllegalArgumentException(
        "the field '"
            + parent.pathOf(name)
            + "' is not mapped, and the mapping is "
            + parent.dynamic);
  }

  private @Nullable Node addObject(Node parent, String name) {
    NewField field = rules.forObject(parent.pathOf(name));
    // Runtime fields have dotted names, so their objects stay out of the mapping.
    return parent.runtime ? remember(parent, name, field.definition()) : add(parent, name, field);
  }

  private @Nullable Node addValue(Node parent, String name, JsonParser parser) throws IOException {
    Node node = add(parent, name, rules.forValue(parent.pathOf(name), parser, parent.runtime));
    if (node != null
        && node.definition.path("type").asText().equals("text")
        && root.definition.path("date_detection").asBoolean(true)) {
      refuseLocalDate(node.path, parser);
    }
    return node;
  }

  private void refuseLocalDate(String path, JsonParser parser) throws IOException {
    if (rejectsAmbiguousDates
        && parser.currentToken() == JsonToken.VALUE_STRING
        && DateDetection.LOCAL.matcher(parser.getText()).matches()) {
      throw new IllegalArgumentException(
          "'" + parser.getText() + "' in the field '" + path + "' " + DateDetection.LOCAL_ADVICE);
    }
  }

  /** Null if the field stays unmapped. */
  private @Nullable Node add(Node parent, String name, NewField field) {
    if (!field.fromTemplate() && parent.dynamic.equals("strict_allow_templates")) {
      throw notAllowed(parent, name);
    }
    int size = 1 + field.definition().path("fields").size();
    if (size > room || (!field.fromTemplate() && parent.dynamic.equals("false_allow_templates"))) {
      return null;
    }
    if (name.isBlank()) {
      throw new IllegalArgumentException("a field name is empty");
    }
    if (added == MAX_FIELDS) {
      throw new IllegalArgumentException(
          "'" + parent.pathOf(name) + "' is past the limit of 10,000 inferred fields");
    }
    added++;
    room -= size;
    if (field.runtime()) {
      root.definition.withObjectProperty("runtime").set(parent.pathOf(name), field.definition());
    } else {
      parent.definition.withObjectProperty("properties").set(name, field.definition());
      if (parent.definition.path("type").asText().equals("object")) {
        parent.definition.remove("type"); // Properties imply it, and the server leaves it out too.
      }
    }
    return remember(parent, name, field.definition());
  }

  private static Node remember(Node parent, String name, ObjectNode definition) {
    if (parent.depth == MAX_DEPTH) {
      throw new IllegalArgumentException("dotted names nest deeper than the limit of 50");
    }
    Node node = new Node(parent.pathOf(name), parent.depth + 1, definition, parent.dynamic);
    parent.children.put(name, node);
    return node;
  }
}
