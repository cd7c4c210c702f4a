package dev.shardbench.engine.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.IndexableField;

/** Streams a document's JSON into Lucene fields, which the next call reuses. For one thread. */
final class DocumentParser {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .build();

  private final IndexMapping mapping;
  private final Map<String, FieldParser> fields = new HashMap<>();
  private final IndexedValue id;
  private final StoredField source = new StoredField(IndexMapping.SOURCE, new byte[0]);
  private final StoredField routing = new StoredField(IndexMapping.ROUTING, "");
  private final List<IndexableField> parsed = new ArrayList<>();
  private long serial;

  DocumentParser(IndexMapping mapping) {
    this.mapping = mapping;
    this.id = new IndexedValue(Objects.requireNonNull(mapping.field(IndexMapping.ID)));
    for (MappedField field : mapping.fields()) {
      if (field.name().equals(field.sourcePath())) {
        fields.put(field.name(), new FieldParser(field));
      }
    }
  }

  List<IndexableField> parse(PendingDocument document) throws IOException {
    serial++;
    parsed.clear();
    parsed.add(id.keyword(document.id()));
    source.setBytesValue(document.source());
    parsed.add(source);
    if (document.routing() != null && !document.routing().isEmpty()) {
      routing.setStringValue(document.routing());
      parsed.add(routing);
    }
    try (JsonParser json = JSON.createParser(document.source())) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new InvalidInputException("it is not a JSON object");
      }
      object(json, "");
      if (json.nextToken() != null) {
        throw new InvalidInputException("more text follows the JSON object");
      }
    } catch (JsonProcessingException e) {
      throw bad(document, "malformed JSON: " + e.getOriginalMessage());
    } catch (InvalidInputException e) {
      throw bad(document, String.valueOf(e.getMessage()));
    }
    return parsed;
  }

  private static InvalidInputException bad(PendingDocument document, String problem) {
    return new InvalidInputException("document [" + document.id() + "]: " + problem);
  }

  private void object(JsonParser json, String path) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      String name = path.isEmpty() ? key : path + "." + key;
      FieldParser field = fields.get(name);
      json.nextToken();
      if (field != null) {
        values(json, field);
      } else if (name.isEmpty()) {
        throw new InvalidInputException("a field name cannot be empty");
      } else if (mapping.objects().containsKey(name)) {
        objects(json, name);
      } else if (name.equals(IndexMapping.DOC_COUNT)) {
        docCount(json);
      } else {
        unmapped(json, name);
      }
    }
  }

  private void values(JsonParser json, FieldParser field) throws IOException {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      field.parse(json, serial, parsed);
      return;
    }
    while (json.nextToken() != JsonToken.END_ARRAY) {
      values(json, field);
    }
  }

  private void objects(JsonParser json, String name) throws IOException {
    if (json.currentToken() == JsonToken.START_OBJECT) {
      object(json, name);
    } else if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        objects(json, name);
      }
    } else if (json.currentToken() != JsonToken.VALUE_NULL) {
      throw new InvalidInputException(
          "field [" + name + "] is mapped as an object, but holds [" + json.getText() + "]");
    }
  }

  private void docCount(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.VALUE_NUMBER_INT || json.getIntValue() < 1) {
      throw new InvalidInputException("field [_doc_count] must be a positive whole number");
    }
    parsed.add(new NumericDocValuesField(IndexMapping.DOC_COUNT, json.getIntValue()));
  }

  private void unmapped(JsonParser json, String name) throws IOException {
    if (IndexMapping.isMetadata(name)) {
      throw new InvalidInputException("[" + name + "] is metadata, and cannot be in a document");
    }
    switch (ruleFor(name)) {
      case IGNORED -> json.skipChildren();
      case REFUSED ->
          throw new InvalidInputException(
              "field [" + name + "] is not mapped, and the mapping is strict");
      case NEEDS_MAPPING -> {
        if (skipHoldsValue(json)) {
          throw new InvalidInputException(
              "field [" + name + "] is not mapped; map it, or set dynamic: false to ignore it");
        }
      }
    }
  }

  /** The rule of the innermost mapped object around a name, which may have come with dots. */
  private IndexMapping.Unmapped ruleFor(String name) {
    String parent = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    if (fields.containsKey(parent)) {
      throw new InvalidInputException(
          "field [" + parent + "] is not mapped as an object, but holds [" + name + "]");
    }
    IndexMapping.Unmapped rule = mapping.objects().get(parent);
    return rule == null ? ruleFor(parent) : rule;
  }

  /** Skips nulls and empty containers, which need no mapping, and stops at anything else. */
  private static boolean skipHoldsValue(JsonParser json) throws IOException {
    int depth = 0;
    for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
      if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
        return true;
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth == 0) {
        return false;
      }
    }
  }
}
