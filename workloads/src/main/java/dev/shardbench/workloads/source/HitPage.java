package dev.shardbench.workloads.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.Documents;
import dev.shardbench.engine.source.Table;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one reply to a search or a scroll, and passes its hits on as rows while they arrive. */
final class HitPage {
  private final List<String> names;
  private final List<SearchField> fields;
  private final BatchWriter writer;
  private final ObjectNode header = JsonNodeFactory.instance.objectNode();
  private long total;
  private int hits;

  HitPage(List<String> names, List<SearchField> fields, BatchWriter writer) {
    this.names = names;
    this.fields = fields;
    this.writer = writer;
  }

  /** The reply's members, but for its hits. */
  JsonNode header() {
    return header;
  }

  @Nullable String scrollId() {
    return header.path("_scroll_id").textValue();
  }

  long total() {
    return total;
  }

  int hits() {
    return hits;
  }

  /** Passes no hit on if the reply counts more than {@code mostHits} in all. */
  HitPage read(JsonParser json, long mostHits) throws IOException {
    json.nextToken();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      if (key.equals("hits")) {
        readHits(json, mostHits);
      } else {
        header.set(key, json.readValueAsTree());
      }
    }
    return this;
  }

  private void readHits(JsonParser json, long mostHits) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      if (key.equals("total")) {
        total = json.<JsonNode>readValueAsTree().path("value").asLong();
      } else if (key.equals("hits") && total <= mostHits) {
        for (; json.nextToken() == JsonToken.START_OBJECT; hits++) {
          readHit(json);
        }
      } else {
        json.skipChildren();
      }
    }
  }

  private void readHit(JsonParser json) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case "fields" -> readFields(json);
        case "_source" -> readSource(json.readValueAsTree());
        case Table.ID -> {
          if (names.contains(key)) {
            writer.add(names.indexOf(key), json.getText());
          }
        }
        default -> json.skipChildren();
      }
    }
    writer.endRow();
  }

  private void readFields(JsonParser json) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      int column = names.indexOf(key);
      if (column < 0) {
        json.skipChildren();
        continue;
      }
      while (json.nextToken() != JsonToken.END_ARRAY) {
        switch (fields.get(column).type()) {
          case INTEGER -> writer.addLong(column, json.getLongValue());
          case DECIMAL -> writer.add(column, json.getDecimalValue());
          case FLOAT, DOUBLE -> writer.add(column, json.getDoubleValue());
          case BOOLEAN -> writer.add(column, json.getBooleanValue());
          case TIMESTAMP -> writer.add(column, Instant.parse(json.getText()));
          case TEXT, UUID -> writer.add(column, json.getText());
        }
      }
    }
  }

  private void readSource(JsonNode source) {
    for (int column = 0; column < fields.size(); column++) {
      String path = fields.get(column).sourcePath();
      if (path != null) {
        for (String text : Documents.textsAt(source, path)) {
          writer.add(column, text);
        }
      }
    }
  }
}
