package dev.shardbench.workloads.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.source.Calls;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the mappings and settings of some indices, read as one table, allow. */
record SearchIndices(Map<String, SearchField> fields, int pageSize, int mostTerms) {
  private static final int USUAL_PAGE = 10_000;

  /** Types whose queries round or rewrite an operand, so that a predicate is checked here. */
  private static final Set<String> INEXACT =
      Set.of(
          "half_float",
          "scaled_float",
          "date_nanos",
          "ip",
          "version",
          "wildcard",
          "constant_keyword");

  /** From the replies to {@code _mapping} and to {@code _settings?flat_settings}. */
  static SearchIndices of(JsonNode mappings, JsonNode settings) {
    Map<String, SearchField> fields = new LinkedHashMap<>(Map.of(Table.ID, SearchField.ID));
    Set<String> conflicts = new HashSet<>();
    for (JsonNode index : mappings) {
      Map<String, SearchField> own = new LinkedHashMap<>();
      collect("", index.path("mappings"), own);
      own.forEach(
          (name, field) -> {
            SearchField other = fields.putIfAbsent(name, field);
            if (other == null || other.equals(field)) {
              return;
            }
            if (other.type() != field.type()
                || !Objects.equals(other.sourcePath(), field.sourcePath())) {
              conflicts.add(name);
            }
            fields.put(
                name,
                new SearchField(field.mappedType(), field.type(), field.sourcePath(), null, 0));
          });
    }
    fields.keySet().removeAll(conflicts);
    return new SearchIndices(
        fields,
        least(settings, "index.max_result_window", USUAL_PAGE),
        least(settings, "index.max_terms_count", Calls.KEYS));
  }

  SearchField field(String name) {
    return Objects.requireNonNull(fields.get(name), name);
  }

  private static int least(JsonNode settings, String key, int usual) {
    return settings
        .valueStream()
        .mapToInt(index -> index.path("settings").path(key).asInt(usual))
        .reduce(usual, Math::min);
  }

  private static void collect(String prefix, JsonNode object, Map<String, SearchField> fields) {
    for (Map.Entry<String, JsonNode> property : object.path("properties").properties()) {
      String name = prefix + property.getKey();
      JsonNode mapping = property.getValue();
      if (mapping.path("type").asText("object").equals("object")) {
        collect(name + ".", mapping, fields);
        continue;
      }
      add(name, name, mapping, fields);
      for (Map.Entry<String, JsonNode> multi : mapping.path("fields").properties()) {
        add(name + "." + multi.getKey(), name, multi.getValue(), fields);
      }
    }
  }

  private static void add(
      String name, String path, JsonNode mapping, Map<String, SearchField> fields) {
    String mapped = mapping.path("type").asText();
    ColumnType type = type(mapped);
    if (type == null) {
      return;
    }
    if (mapped.endsWith("text")) {
      JsonNode keyword = mapping.path("fields").path("keyword");
      boolean exact = keyword.path("type").asText().equals("keyword") && isExact(keyword);
      int longest = keyword.path("ignore_above").asInt(Integer.MAX_VALUE);
      fields.put(
          name, new SearchField(mapped, type, path, exact ? name + ".keyword" : null, longest));
      return;
    }
    String searchName = isExact(mapping) && !INEXACT.contains(mapped) ? name : null;
    if (mapping.path("doc_values").asBoolean(true)) {
      fields.put(name, new SearchField(mapped, type, null, searchName, 0));
    } else if (type == ColumnType.TEXT) {
      fields.put(name, new SearchField(mapped, type, path, searchName, 0));
    }
  }

  private static boolean isExact(JsonNode mapping) {
    return mapping.path("index").asBoolean(true) && !mapping.has("normalizer");
  }

  private static @Nullable ColumnType type(String mapped) {
    return switch (mapped) {
      case "byte", "short", "integer", "long" -> ColumnType.INTEGER;
      case "unsigned_long" -> ColumnType.DECIMAL;
      case "float", "half_float" -> ColumnType.FLOAT;
      case "double", "scaled_float" -> ColumnType.DOUBLE;
      case "boolean" -> ColumnType.BOOLEAN;
      case "date", "date_nanos" -> ColumnType.TIMESTAMP;
      case "keyword", "constant_keyword", "wildcard", "ip", "version" -> ColumnType.TEXT;
      case "text", "match_only_text" -> ColumnType.TEXT;
      default -> null;
    };
  }
}
