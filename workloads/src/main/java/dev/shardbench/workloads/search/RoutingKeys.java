package dev.shardbench.workloads.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.mapping.MappingView;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the routing with which a search still sees all its documents, in an index routed by one
 * key.
 */
public final class RoutingKeys {
  /** Any other key of a body may read documents that the query does not match. */
  private static final Set<String> BODY_KEYS =
      Set.of(
          "query",
          "size",
          "from",
          "sort",
          "search_after",
          "_source",
          "fields",
          "docvalue_fields",
          "stored_fields",
          "aggs",
          "aggregations",
          "post_filter",
          "track_total_hits",
          "track_scores",
          "highlight",
          "collapse",
          "timeout",
          "version",
          "seq_no_primary_term",
          "stats",
          "script_fields");

  private static final List<String> WHOLE_INDEX_AGGREGATIONS =
      List.of("global", "significant_terms", "significant_text", "children", "parent");

  /** The parts of a compound query that every match must match. */
  private static final List<String> REQUIRED =
      List.of(
          "/bool/filter",
          "/bool/must",
          "/constant_score/filter",
          "/function_score/query",
          "/script_score/query",
          "/boosting/positive");

  private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d*");

  /** A server takes 4 kB in a URL. */
  private static final int MAX_ENCODED_LENGTH = 2000;

  /** The fields that index the key exactly as it is written, and whether each holds numbers. */
  private final Map<String, Boolean> numericByField = new HashMap<>();

  public RoutingKeys(String key, JsonNode mapping) {
    List<MappingView.Field> fields = MappingView.of(mapping).fields();
    String source = Mapping.of(mapping).sourcePath(key);
    boolean copiedTo =
        fields.stream()
            .flatMap(field -> SearchBody.oneOrMany(field.definition().path("copy_to")).stream())
            .anyMatch(target -> target.asText().equals(source));
    for (MappingView.Field field : fields) {
      boolean exact =
          field.type().matches("keyword|long|integer|short|byte")
              && Stream.of("normalizer", "null_value", "script", "split_queries_on_whitespace")
                  .noneMatch(field.definition()::has);
      if (exact && !copiedTo && !field.isInNested() && field.owner().name().equals(source)) {
        numericByField.put(field.name(), !field.type().equals("keyword"));
      }
    }
    fields.stream()
        .filter(MappingView.Field::runtime)
        .forEach(field -> numericByField.remove(field.name()));
  }

  /** A search splits its routing at commas, and drops spaces at the ends. */
  public static boolean canSend(String key) {
    return !key.isEmpty() && !key.contains(",") && key.equals(key.strip());
  }

  /**
   * Whether a document with this key is found under it. In a numeric field, 007 and 7.0 are found
   * as 7.
   */
  public boolean isExact(String key) {
    return !numericByField.containsValue(true) || WHOLE_NUMBER.matcher(key).matches();
  }

  /** Empty unless every document that the search reads has one of these keys, joined by commas. */
  public Optional<String> of(JsonNode body) {
    JsonNode aggregations = body.path(body.has("aggs") ? "aggs" : "aggregations");
    boolean readsOthers =
        body.propertyStream().anyMatch(each -> !BODY_KEYS.contains(each.getKey()))
            || WHOLE_INDEX_AGGREGATIONS.stream()
                .anyMatch(type -> aggregations.findValue(type) != null)
            || aggregations.findParents("min_doc_count").stream()
                .anyMatch(RoutingKeys::listsUnmatchedTerms);
    return readsOthers ? Optional.empty() : required(body.path("query")).findFirst();
  }

  private static boolean listsUnmatchedTerms(JsonNode aggregation) {
    return aggregation.path("min_doc_count").asInt() == 0
        && Stream.of("interval", "calendar_interval", "fixed_interval").noneMatch(aggregation::has);
  }

  private Stream<String> required(JsonNode query) {
    return Stream.concat(
        numericByField.keySet().stream()
            .sorted()
            .flatMap(field -> routing(values(query, field)).stream()),
        REQUIRED.stream()
            .flatMap(part -> SearchBody.oneOrMany(query.at(part)).stream())
            .flatMap(this::required));
  }

  /** Those that a clause allows; none if it is no exact match on the field. */
  private static List<JsonNode> values(JsonNode query, String field) {
    for (String type : List.of("term", "match", "match_phrase")) {
      JsonNode value = query.path(type).path(field);
      if (value.isValueNode()) {
        return List.of(value);
      }
      if (value.isObject()
          && value
              .propertyStream()
              .allMatch(each -> each.getKey().matches("value|query|boost|_name|operator"))) {
        return List.of(value.path(type.equals("term") ? "value" : "query"));
      }
    }
    JsonNode terms = query.path("terms").path(field);
    return terms.isArray() ? terms.valueStream().toList() : List.of();
  }

  private Optional<String> routing(List<JsonNode> values) {
    Set<String> keys = new LinkedHashSet<>();
    for (JsonNode value : values) {
      String key = value.asText();
      if (!(value.isTextual() || value.isIntegralNumber()) || !canSend(key) || !isExact(key)) {
        return Optional.empty();
      }
      keys.add(key);
    }
    String routing = String.join(",", keys);
    boolean fits = URLEncoder.encode(routing, UTF_8).length() <= MAX_ENCODED_LENGTH;
    return fits && !keys.isEmpty() ? Optional.of(routing) : Optional.empty();
  }
}
