package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    for (MappingView.Field field : MappingView.of(mapping).fields()) {
      if (FIELD_TYPES.contains(field.type()) || field.definition().has("script")) {
        return true;
      }
    }
    Set<String> known = new HashSet<>(BUILT_IN_ANALYSIS);
    List<JsonNode> used = new ArrayList<>();
    for (String key : List.of("analyzer", "search_analyzer", "normalizer")) {
      used.addAll(mapping.findValues(key));
    }
    for (Map.Entry<String, JsonNode> setting : settings.entrySet()) {
      String key = setting.getKey();
      if (key.matches("analysis\\.analyzer\\..*\\.tokenizer")
          && !setting.getValue().asText().equals("standard")) {
        return true;
      }
      if (key.matches("analysis(\\.[^.]+){3,}")) {
        known.add(key.split("\\.", -1)[2]);
      }
      if (key.matches("analysis\\..*\\.(type|filter|char_filter)")) {
        used.add(setting.getValue());
      }
    }
    return used.stream()
        .flatMap(value -> SearchBody.oneOrMany(value).stream())
        .anyMatch(name -> name.isTextual() && !known.contains(name.asText()));
  }

  static boolean neededBy(String endpoint, JsonNode body) {
    return endpoint.matches("_query|.*/template|_terms_enum")
        || REQUEST_KEYS.stream().anyMatch(key -> body.findValue(key) != null);
  }
}
