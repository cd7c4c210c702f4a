package dev.shardbench.workloads.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.engine.source.ColumnType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from one index's mapping and settings where the values of each of its fields are. */
public final class SearchMapping {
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

  /** Types whose doc values have fewer digits than a document may give. */
  private static final Set<String> ROUNDED = Set.of("float", "half_float", "scaled_float");

  private static final int LOGSDB_IGNORE_ABOVE = 8191;

  private final JsonNode root;
  private final boolean stored;
  private final int ignoreAbove;
  private final boolean ignoreMalformed;
  private final Set<String> copyTargets = new HashSet<>();
  private final Map<String, SearchField> fields = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  SearchMapping(JsonNode mapping, JsonNode flatSettings, SearchIndices.Values values) {
    root = mapping;
    stored = values == SearchIndices.Values.STORED;
    boolean logs = flatSettings.path("index.mode").asText().equals("logsdb");
    int byDefault = logs ? LOGSDB_IGNORE_ABOVE : Integer.MAX_VALUE;
    ignoreAbove = flatSettings.path("index.mapping.ignore_above").asInt(byDefault);
    ignoreMalformed = flatSettings.path("index.mapping.ignore_malformed").asBoolean(logs);
    for (JsonNode targets : mapping.path("properties").findValues("copy_to")) {
      targets.forEach(target -> copyTargets.add(target.asText()));
    }
    for (Field field : MappingView.of(mapping).fields()) {
      names.add(field.name());
      if (field.type().equals("flattened")) {
        names.add(field.name() + ".*");
      }
      if (!field.runtime() && field.objects().allMatch(SearchMapping::isPlainObject)) {
        add(field);
      }
    }
  }

  /** The fields whose types a column can hold. */
  Map<String, SearchField> fields() {
    return fields;
  }

  /** All fields and objects. The keys inside a {@code flattened} field are a pattern. */
  Set<String> names() {
    return names;
  }

  private static boolean isPlainObject(Field object) {
    return object.type().equals("object") && object.definition().path("enabled").asBoolean(true);
  }

  private void add(Field field) {
    String name = field.name();
    String path = field.owner().name();
    JsonNode mapping = field.definition();
    String mapped = field.type();
    ColumnType type = columnType(mapped);
    boolean text = mapped.endsWith("text");
    boolean docValues = !text && mapping.path("doc_values").asBoolean(true);
    if (type == null || (!docValues && type != ColumnType.TEXT)) {
      return;
    }
    boolean computed =
        field.owner().definition().has("script") || mapped.equals("constant_keyword");
    boolean inSource = !computed && !copyTargets.contains(path) && isInSource(path);
    boolean rounded = stored && inSource && ROUNDED.contains(mapped);
    boolean fromSource = !docValues || rounded || (stored && !computed && mayDiffer(mapping));

    JsonNode searched = text ? mapping.path("fields").path("keyword") : mapping;
    boolean keepsValues =
        text ? searched.path("type").asText().equals("keyword") : !INEXACT.contains(mapped);
    boolean searchable = keepsValues && searched.path("index").asBoolean(true);
    boolean substitutes = fromSource && searched.hasNonNull("null_value");
    fields.put(
        name,
        new SearchField(
            mapped,
            rounded ? ColumnType.DOUBLE : type,
            inSource ? path : null,
            fromSource,
            !searchable ? null : text ? name + ".keyword" : name,
            fromSource ? maxIndexedLength(searched) : Integer.MAX_VALUE,
            !rounded && !substitutes && !searched.has("normalizer"),
            stored || fromSource ? refusal(name, path) : null));
  }

  private @Nullable String refusal(String name, String path) {
    if (copyTargets.contains(path)) {
      return "copy_to fills it, so its values are not stored";
    }
    return root.path("runtime").has(name) ? "a runtime field of that name hides it" : null;
  }

  /** Whether the index may leave out, replace or rewrite a value. */
  private boolean mayDiffer(JsonNode mapping) {
    String mapped = mapping.path("type").asText();
    if (mapping.hasNonNull("null_value") || mapping.has("normalizer")) {
      return true;
    }
    return (mapped.equals("keyword") || mapped.equals("wildcard"))
        ? maxIndexedLength(mapping) < Integer.MAX_VALUE
        : mapping.path("ignore_malformed").asBoolean(ignoreMalformed);
  }

  private int maxIndexedLength(JsonNode keyword) {
    return keyword.path("ignore_above").asInt(ignoreAbove);
  }

  private boolean isInSource(String path) {
    JsonNode source = root.path("_source");
    return source.path("enabled").asBoolean(true)
        && !source.path("mode").asText().equals("disabled")
        && (source.path("includes").isEmpty() || covers(source.path("includes"), path))
        && !covers(source.path("excludes"), path);
  }

  /** A pattern that matches an object covers all that is in it. */
  private static boolean covers(JsonNode patterns, String path) {
    return patterns
        .valueStream()
        .flatMap(pattern -> Stream.of(pattern.asText(), pattern.asText() + ".*"))
        .anyMatch(pattern -> new NamePattern(pattern).matches(path));
  }

  /** Null for a type that no column can hold, such as {@code geo_point}. */
  public static @Nullable ColumnType columnType(String mapped) {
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
