package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.workloads.search.SearchBody;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what needs a module that a server's zip lacks. */
final class Modules {
  private static final Set<String> FIELD_TYPES =
      Set.of(
          "scaled_float",
          "match_only_text",
          "constant_keyword",
          "counted_keyword",
          "wildcard",
          "search_as_you_type",
          "rank_feature",
          "rank_features",
          "token_count",
          "join",
          "percolator",
          "unsigned_long",
          "version",
          "histogram",
          "aggregate_metric_double",
          "geo_shape",
          "shape",
          "point",
          "semantic_text",
          "knn_vector");
  private static final Set<String> REQUEST_KEYS =
      Set.of(
          "script",
          "has_child",
          "has_parent",
          "parent_id",
          "percolate",
          "rank_feature",
          "pinned",
          "auto_date_histogram",
          "multi_terms",
          "top_metrics",
          "boxplot",
          "string_stats",
          "t_test",
          "matrix_stats",
          "adjacency_matrix",
          "derivative",
          "moving_fn",
          "bucket_selector",
          "bucket_sort",
          "cumulative_cardinality",
          "geohex_grid");
  private static final Set<String> BUILT_IN_ANALYSIS =
      Set.of(
          "custom",
          "default",
          "standard",
          "simple",
          "whitespace",
          "stop",
          "keyword",
          "lowercase",
          "shingle");

  private Modules() {}

  static boolean neededBy(JsonNode mapping, Map<String, JsonNode> settings) {
    Set<String> defined =
        settings.keySet().stream()
            .filter(key -> key.matches("analysis(\\.[^.]+){3,}"))
            .map(key -> key.split("\\.", -1)[2])
            .collect(Collectors.toSet());
    Stream<JsonNode> used =
        Stream.concat(
            Stream.of("analyzer", "search_analyzer", "normalizer")
                .flatMap(key -> mapping.findValues(key).stream()),
            settings.entrySet().stream()
                .filter(each -> each.getKey().matches("analysis\\..*\\.(type|filter|char_filter)"))
                .map(Map.Entry::getValue));
    return MappingView.of(mapping).fields().stream()
            .anyMatch(
                field -> FIELD_TYPES.contains(field.type()) || field.definition().has("script"))
        || settings.entrySet().stream()
            .anyMatch(
                each ->
                    each.getKey().matches("analysis\\.analyzer\\..*\\.tokenizer")
                        && !each.getValue().asText().equals("standard"))
        || used.flatMap(value -> SearchBody.oneOrMany(value).stream())
            .anyMatch(
                name ->
                    name.isTextual()
                        && !BUILT_IN_ANALYSIS.contains(name.asText())
                        && !defined.contains(name.asText()));
  }

  static boolean neededBy(String endpoint, JsonNode body) {
    return endpoint.matches("_query|.*/template|_terms_enum")
        || REQUEST_KEYS.stream().anyMatch(key -> body.findValue(key) != null);
  }
}
