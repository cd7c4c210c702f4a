package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes an export's metadata and the dropped fields out of a JSON document, and puts plain values
 * in place of MongoDB's typed ones. A document that has none of these keeps its bytes.
 */
public final class DocumentRewriter {
  private static final ObjectMapper TREES =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final Set<String> MONGO_TYPES =
      Set.of(
          "$oid",
          "$uuid",
          "$date",
          "$numberInt",
          "$numberLong",
          "$numberDouble",
          "$numberDecimal",
          "$binary");

  /** A document, and what it said about itself. */
  public record Rewritten(byte[] source, Metadata metadata) {}

  private final Set<String> drop;
  private final Set<String> dropped = new HashSet<>();
  private final Consumer<String> notes;
  private final ByteArrayBuilder bytes = new ByteArrayBuilder();
  private Metadata metadata = Metadata.NONE;
  private boolean changed;

  public DocumentRewriter(List<String> drop, Consumer<String> notes) {
    this.drop = Set.copyOf(drop);
    this.notes = notes;
  }

  /** The names to drop that no document had. */
  public List<String> neverDropped() {
    return drop.stream().filter(name -> !dropped.contains(name)).sorted().toList();
  }

  /** Throws an {@link IllegalArgumentException} for a value that has no plain form. */
  public Rewritten rewrite(byte[] source, Metadata given) throws IOException {
    if (drop.isEmpty() && !hasMarkedText(source)) {
      return new Rewritten(source, given);
    }
    metadata = given;
    changed = false;
    bytes.reset();
    try (JsonParser parser = RecordLimits.JSON.createParser(source);
        JsonGenerator json = RecordLimits.JSON.createGenerator(bytes)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        copyMembers(parser.nextFieldName(), "", parser, json);
      }
      // Validation names what follows a document.
      changed = changed && parser.nextToken() == null;
    }
    return changed ? new Rewritten(bytes.toByteArray(), metadata) : new Rewritten(source, given);
  }

  /** Whether any text starts with _ or $, as the keys in question do. */
  private static boolean hasMarkedText(byte[] source) {
    for (int i = 1; i < source.length; i++) {
      if ((source[i] == '_' || source[i] == '$') && source[i - 1] == '"') {
        return true;
      }
    }
    return false;
  }

  private void copyMembers(
      @Nullable String first, String prefix, JsonParser parser, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    for (String key = first; key != null; key = parser.nextFieldName()) {
      String path = prefix + key;
      parser.nextToken();
      if (drop.contains(path)) {
        dropped.add(path);
        changed = true;
        parser.skipChildren();
      } else if (Metadata.FIELDS.contains(path)) {
        takeMetadata(path, TREES.readTree(parser));
      } else {
        json.writeFieldName(key);
        copyValue(path, parser, json);
      }
    }
    json.writeEndObject();
  }

  private void takeMetadata(String key, JsonNode written) {
    JsonNode value =
        written.size() == 1
                && written.isObject()
                && MONGO_TYPES.contains(written.fieldNames().next())
            ? plain(written.fieldNames().next(), written.elements().next())
            : written;
    String text =
        value.isContainerNode() ? value.toString() : value.isNull() ? null : value.asText();
    Metadata merged = metadata.with(key, text);
    if (!merged.equals(metadata) && !metadata.with(key, null).equals(metadata)) {
      throw new IllegalArgumentException(
          "the document's " + key + " differs from the one beside it; leave it out with 'drop'");
    }
    metadata = merged;
    changed = true;
  }

  private void copyValue(String path, JsonParser parser, JsonGenerator json) throws IOException {
    if (parser.isExpectedStartArrayToken()) {
      json.writeStartArray();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        copyValue(path, parser, json);
      }
      json.writeEndArray();
    } else if (parser.isExpectedStartObjectToken()) {
      String first = parser.nextFieldName();
      if (first == null || !MONGO_TYPES.contains(first)) {
        copyMembers(first, path + ".", parser, json);
        return;
      }
      parser.nextToken();
      json.writeRawValue(plain(first, TREES.readTree(parser)).toString());
      if (parser.nextToken() != JsonToken.END_OBJECT) {
        throw new IllegalArgumentException(
            "'" + path + "' has more than its " + first + "; leave it out with 'drop'");
      }
      notes.accept("MongoDB's typed values, such as $date, were read as plain ones.");
      changed = true;
    } else if (parser.currentToken().isNumeric()) {
      json.writeNumber(parser.getText());
    } else {
      json.copyCurrentEvent(parser);
    }
  }

  private static JsonNode plain(String type, JsonNode value) {
    if (type.equals("$date") && !value.isTextual()) {
      JsonNode millis = value.isObject() ? value.path("$numberLong") : value;
      if (millis.asText().matches("-?\\d{1,18}")) {
        return TextNode.valueOf(Instant.ofEpochMilli(millis.asLong()).toString());
      }
    } else if (type.startsWith("$number")) {
      if (value.asText().equals("NaN")) {
        return NullNode.instance;
      }
      if (value.asText().matches("-?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,4})?")) {
        return DecimalNode.valueOf(new BigDecimal(value.asText()));
      }
    } else if (value.isTextual() || value.path("base64").isTextual()) {
      return value.isTextual() ? value : value.get("base64");
    }
    throw new IllegalArgumentException(type + " holds " + value + ", which has no plain form");
  }
}
