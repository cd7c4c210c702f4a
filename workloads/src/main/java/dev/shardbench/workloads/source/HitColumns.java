package dev.shardbench.workloads.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.source.SourceValues;
import dev.shardbench.engine.source.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The columns of one read: how a search asks for them, and how a hit becomes a row of them. */
final class HitColumns {
  private final String source;
  private final Read read;
  private final List<SearchField> fields;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Set<String> pastLimit;
  private final BatchWriter writer;

  /** By position, the indexed values of the current hit that cannot be written as they arrive. */
  private final Map<Integer, List<Object>> held = new HashMap<>();

  HitColumns(
      String source,
      Read read,
      SearchIndices indices,
      ReadCounters counters,
      Consumer<Batch> batches) {
    this.source = source;
    this.read = read;
    fields = read.columns().stream().map(indices::field).toList();
    pastLimit = indices.pastDocValueLimit(read.columns());
    writer = new BatchWriter(fields.stream().map(SearchField::type).toList(), counters, batches);
    for (int column = 0; column < fields.size(); column++) {
      String name = read.columns().get(column);
      positions.put(name, column);
      if (pastLimit.contains(name) && fields.get(column).sourcePath() == null) {
        throw refusal(
            column,
            "_source does not hold it, and the read is past index.max_docvalue_fields_search");
      }
      if (fields.get(column).fromSource() || pastLimit.contains(name)) {
        held.put(column, new ArrayList<>());
      }
    }
  }

  /** Adds to a search body what makes its hits carry the columns. */
  ObjectNode addTo(ObjectNode body) {
    ArrayNode paths = body.arrayNode();
    for (int column = 0; column < fields.size(); column++) {
      String name = read.columns().get(column);
      SearchField field = fields.get(column);
      if (field.fromSource()) {
        paths.add(field.sourcePath());
      }
      if (field.needsIndexedValues()) {
        ArrayNode list =
            body.withArrayProperty(pastLimit.contains(name) ? "fields" : "docvalue_fields");
        if (field.type() == ColumnType.TIMESTAMP) {
          list.addObject().put("field", name).put("format", SearchField.DATE_FORMAT);
        } else {
          list.add(name);
        }
      }
    }
    if (!paths.isEmpty()) {
      return body.set("_source", paths);
    }
    body.put("_source", false);
    return (positions.containsKey(TableSchema.ID) || !pastLimit.isEmpty())
        ? body
        : body.put("stored_fields", "_none_");
  }

  /** Reads the hit whose opening brace the parser is on. */
  void readHit(JsonParser json) throws IOException {
    JsonNode document = MissingNode.getInstance();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case "fields" -> readFields(json);
        case "_source" -> document = json.readValueAsTree();
        case TableSchema.ID -> {
          Integer column = positions.get(key);
          if (column != null) {
            writer.add(column, json.getText());
          }
        }
        default -> json.skipChildren();
      }
    }
    for (Map.Entry<Integer, List<Object>> indexed : held.entrySet()) {
      int column = indexed.getKey();
      values(column, indexed.getValue(), document).forEach(value -> writer.add(column, value));
      indexed.getValue().clear();
    }
    writer.endRow();
  }

  void flush() {
    writer.flush();
  }

  private void readFields(JsonParser json) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      Integer column = positions.get(key);
      if (column == null) {
        json.skipChildren();
        continue;
      }
      ColumnType type = fields.get(column).type();
      List<Object> indexed = held.get(column);
      while (json.nextToken() != JsonToken.END_ARRAY) {
        if (indexed != null) {
          indexed.add(value(type, json));
        } else if (type == ColumnType.INTEGER) {
          writer.addLong(column, json.getLongValue());
        } else {
          writer.add(column, value(type, json));
        }
      }
    }
  }

  private static Object value(ColumnType type, JsonParser json) throws IOException {
    return switch (type) {
      case INTEGER -> Long.valueOf(json.getLongValue());
      case DECIMAL -> json.getDecimalValue();
      case FLOAT, DOUBLE -> Double.valueOf(json.getDoubleValue());
      case BOOLEAN -> Boolean.valueOf(json.getBooleanValue());
      case TIMESTAMP -> Instant.parse(json.getText());
      case TEXT, UUID -> json.getText();
    };
  }

  /**
   * In the order of doc values, in which keywords have no repeats. Analysed text stays as it is.
   */
  private List<Object> values(int column, List<Object> indexed, JsonNode document) {
    SearchField field = fields.get(column);
    List<Object> values = field.fromSource() ? stored(column, indexed, document) : indexed;
    if (values.size() < 2 || field.mappedType().endsWith("text")) {
      return values;
    }
    Stream<Object> sorted = values.stream().sorted(Keys::compare);
    return (field.type() == ColumnType.TEXT ? sorted.distinct() : sorted).toList();
  }

  private List<Object> stored(int column, List<Object> indexed, JsonNode document) {
    SearchField field = fields.get(column);
    List<String> texts = SourceValues.textsAt(document, Objects.requireNonNull(field.sourcePath()));
    if (field.type() == ColumnType.TEXT) {
      return List.copyOf(texts);
    }
    // To the server, an empty string in a number is a null.
    List<String> given =
        texts.stream().filter(text -> !text.isEmpty() || !field.type().isNumber()).toList();
    if (field.type() == ColumnType.DOUBLE) {
      return given.stream().<Object>map(text -> number(column, text)).toList();
    }
    // The server knows the formats. Its values are the stored ones unless it dropped or added one.
    if (!given.isEmpty() && given.size() != indexed.size()) {
      throw notOfType(column);
    }
    return given.isEmpty() ? List.of() : indexed;
  }

  private double number(int column, String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw notOfType(column);
    }
  }

  private SourceException notOfType(int column) {
    String cause =
        "a document holds a value that is not of type " + fields.get(column).mappedType();
    return refusal(column, cause + ", which ignore_malformed or null_value lets in");
  }

  private SourceException refusal(int column, String cause) {
    return refusal(source, read.table(), read.columns().get(column), cause);
  }

  static SourceException refusal(String source, String table, String column, String cause) {
    String failure = "cannot read [" + column + "] of [" + table + "]: " + cause;
    return new SourceException(source, failure + ". Leave the column out of the request");
  }
}
