package dev.shardbench.engine.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.IpAddress;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.request.FieldRequest;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code fields} of a hit: values in {@code _source} order, parsed by the mapping. */
final class FieldValues {
  private record Wanted(MappedField field, DateFormat format) {}

  private final Map<String, Wanted> wanted = new LinkedHashMap<>();

  FieldValues(List<FieldRequest> requests, IndexMapping mapping) {
    for (FieldRequest request : requests) {
      MappedField named = mapping.field(request.name().text());
      for (MappedField field : named == null ? mapping.fields() : List.of(named)) {
        if (request.name().matches(field.name())) {
          want(field, request);
        }
      }
    }
  }

  private void want(MappedField field, FieldRequest request) {
    if (request.format() != null && field.type() != FieldType.DATE) {
      throw new InvalidInputException(
          request.path(), "[format] needs a date field, but [" + field.name() + "] is not one");
    }
    DateFormat format = Objects.requireNonNullElse(request.format(), field.format());
    wanted.put(field.name(), new Wanted(field, format));
  }

  boolean isEmpty() {
    return wanted.isEmpty();
  }

  /** Strings, numbers and booleans by field. A field with no values is left out. */
  Map<String, List<Object>> of(String id, JsonNode source) {
    Map<String, List<Object>> fields = new LinkedHashMap<>();
    for (Wanted field : wanted.values()) {
      List<Object> values = new ArrayList<>();
      if (field.field().name().equals(IndexMapping.ID)) {
        values.add(id);
      } else {
        collect(source, field.field().sourcePath(), field, values);
      }
      if (!values.isEmpty()) {
        fields.put(field.field().name(), values);
      }
    }
    return fields;
  }

  private static void collect(JsonNode node, String path, Wanted field, List<Object> values) {
    if (node.isArray()) {
      node.forEach(element -> collect(element, path, field, values));
    } else if (path.isEmpty()) {
      Object value = value(node, field);
      if (value != null) {
        values.add(value);
      }
    } else {
      for (Map.Entry<String, JsonNode> member : node.properties()) {
        String key = member.getKey();
        if (path.equals(key)) {
          collect(member.getValue(), "", field, values);
        } else if (path.startsWith(key) && path.charAt(key.length()) == '.') {
          collect(member.getValue(), path.substring(key.length() + 1), field, values);
        }
      }
    }
  }

  private static @Nullable Object value(JsonNode node, Wanted wanted) {
    MappedField field = wanted.field();
    boolean absent = node.isNull() || (field.type().hasPoints() && node.asText().isEmpty());
    String text = absent ? field.nullValue() : node.asText();
    if (text == null) {
      return null;
    }
    return switch (field.type()) {
      case TEXT, KEYWORD -> text.length() > field.ignoreAbove() ? null : text;
      case IP -> IpAddress.text(IpAddress.term(text));
      case BOOLEAN -> field.encode(text) == 1;
      case DATE -> wanted.format().format(field.encode(text), ZoneOffset.UTC);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case LONG, INTEGER, SHORT, BYTE -> Long.valueOf(field.encode(text));
    };
  }
}
