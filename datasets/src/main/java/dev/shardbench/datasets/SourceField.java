package dev.shardbench.datasets;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.datasets.read.RecordLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one field from documents' source bytes without building a tree. Safe for many threads. */
public record SourceField(String origin, String path) {
  private static final String KEYWORD = ".keyword";

  /**
   * The field's one value as a routing key, or null if it has none or an empty one.
   *
   * @throws DataException if it has several
   */
  public @Nullable String key(Document document) {
    try {
      return key(document.source());
    } catch (IllegalArgumentException e) {
      throw new DataException(origin + ", " + document.place() + ": " + e.getMessage(), e);
    }
  }

  @Nullable String key(byte[] source) {
    List<JsonNode> values = values(source);
    if (values.size() > 1) {
      throw new IllegalArgumentException(
          "'" + path + "' has " + values.size() + " values, but an id or a routing key is one");
    }
    String key = values.isEmpty() ? "" : values.get(0).asText();
    return key.isEmpty() ? null : key;
  }

  /** The field's strings, numbers and booleans, through arrays, objects and dotted keys. */
  public List<JsonNode> values(Document document) {
    return values(document.source());
  }

  List<JsonNode> values(byte[] source) {
    List<JsonNode> values = new ArrayList<>(1);
    try (JsonParser parser = RecordLimits.JSON.createParser(source)) {
      parser.nextToken();
      readObject(parser, 0, values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values;
  }

  private void readObject(JsonParser parser, int from, List<JsonNode> values) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      int end = from + name.length();
      if (!path.startsWith(name, from) || (end < path.length() && path.charAt(end) != '.')) {
        parser.skipChildren();
        continue;
      }
      readValue(parser, end, values);
      if (from == 0 && path.indexOf('.') < 0) {
        return; // No other key can spell a name without dots.
      }
    }
  }

  private void readValue(JsonParser parser, int matched, List<JsonNode> values) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        readValue(parser, matched, values);
      }
    } else if (token == JsonToken.START_OBJECT) {
      readObject(parser, matched + 1, values);
    } else if (token != JsonToken.VALUE_NULL && endsAt(matched)) {
      values.add(scalar(parser));
    }
  }

  private boolean endsAt(int matched) {
    return matched == path.length()
        || (matched + KEYWORD.length() == path.length() && path.endsWith(KEYWORD));
  }

  private static JsonNode scalar(JsonParser parser) throws IOException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (parser.currentToken()) {
      case VALUE_STRING -> nodes.textNode(parser.getText());
      case VALUE_NUMBER_FLOAT -> nodes.numberNode(parser.getDecimalValue());
      case VALUE_NUMBER_INT ->
          switch (parser.getNumberType()) {
            case INT -> nodes.numberNode(parser.getIntValue());
            case LONG -> nodes.numberNode(parser.getLongValue());
            default -> nodes.numberNode(parser.getBigIntegerValue());
          };
      default -> nodes.booleanNode(parser.getBooleanValue());
    };
  }
}
