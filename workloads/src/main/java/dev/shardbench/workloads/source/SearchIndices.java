package dev.shardbench.workloads.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.engine.source.ReadSplitter;
import dev.shardbench.engine.source.TableSchema;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the mappings and settings of some indices, read as one table, allow.
 *
 * @param names patterns for all that is mapped, whether or not it can be read
 */
record SearchIndices(
    Map<String, SearchField> fields,
    Set<String> names,
    int pageSize,
    int maxTerms,
    int maxDocValueFields) {
  private static final int DEFAULT_PAGE_SIZE = 10_000;
  private static final int DEFAULT_DOC_VALUE_FIELDS = 100;

  /** Which values a field has, where its mapping makes the two differ. */
  enum Values {
    /** As the document gave them. Cross-source queries read these. */
    STORED,
    /** As doc values hold them. Joins read these, as the engine's do. */
    INDEXED
  }

  /** From the replies to {@code _mapping} and to {@code _settings?flat_settings}. */
  static SearchIndices of(JsonNode mappings, JsonNode settings, Values values) {
    Map<String, SearchField> fields = new LinkedHashMap<>(Map.of(TableSchema.ID, SearchField.ID));
    Set<String> names = new HashSet<>(Set.of(TableSchema.ID));
    Set<String> conflicts = new HashSet<>();
    for (Map.Entry<String, JsonNode> index : mappings.properties()) {
      JsonNode own = settings.path(index.getKey()).path("settings");
      SearchMapping mapping = new SearchMapping(index.getValue().path("mappings"), own, values);
      names.addAll(mapping.names());
      for (Map.Entry<String, SearchField> entry : mapping.fields().entrySet()) {
        SearchField field = entry.getValue();
        if (fields.merge(entry.getKey(), field, SearchField::merge).type() != field.type()) {
          conflicts.add(entry.getKey());
        }
      }
    }
    fields.keySet().removeAll(conflicts);
    return new SearchIndices(
        fields,
        names,
        minSetting(settings, "index.max_result_window", DEFAULT_PAGE_SIZE),
        minSetting(settings, "index.max_terms_count", ReadSplitter.MAX_KEYS),
        minSetting(settings, "index.max_docvalue_fields_search", DEFAULT_DOC_VALUE_FIELDS));
  }

  SearchField field(String name) {
    return Objects.requireNonNull(fields.get(name), name);
  }

  boolean maps(String name) {
    return names.contains(name)
        || names.stream().anyMatch(pattern -> new NamePattern(pattern).matches(name));
  }

  /**
   * The columns past the server's limit on doc value fields, which it must work out from {@code
   * _source}. Those that are not in {@code _source} get the doc values first.
   */
  Set<String> pastDocValueLimit(List<String> columns) {
    return columns.stream()
        .filter(column -> field(column).needsIndexedValues())
        .sorted(Comparator.comparing(column -> field(column).sourcePath() != null))
        .skip(maxDocValueFields)
        .collect(Collectors.toSet());
  }

  private static int minSetting(JsonNode settings, String key, int fallback) {
    return settings
        .valueStream()
        .mapToInt(index -> index.path("settings").path(key).asInt(fallback))
        .reduce(fallback, Math::min);
  }
}
