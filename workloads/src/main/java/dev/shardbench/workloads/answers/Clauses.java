package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Walks the clauses of a query, through the compound clauses that we know and no others. */
final class Clauses {
  private static final Map<String, List<String>> INNER_QUERIES =
      Map.of(
          "bool", List.of("must", "filter", "should", "must_not"),
          "constant_score", List.of("filter"),
          "dis_max", List.of("queries"),
          "boosting", List.of("positive", "negative"),
          "function_score", List.of("query"),
          "script_score", List.of("query"),
          "nested", List.of("query"),
          "has_child", List.of("query"),
          "has_parent", List.of("query"));

  record Clause(String type, JsonNode body) {}

  private Clauses() {}

  /** The leaves, in order. A join is a leaf, because its inner query reads other indices. */
  static List<Clause> leaves(JsonNode query) {
    List<Clause> leaves = new ArrayList<>();
    for (JsonNode each : SearchBody.oneOrMany(query)) {
      for (Map.Entry<String, JsonNode> clause : each.properties()) {
        List<String> inner = INNER_QUERIES.get(clause.getKey());
        if (inner == null) {
          leaves.add(new Clause(clause.getKey(), clause.getValue()));
        } else {
          inner.forEach(key -> leaves.addAll(leaves(clause.getValue().path(key))));
        }
      }
    }
    return leaves;
  }

  /** The field that a sort, an order or a term-level clause names: itself, or its first key. */
  static String subject(JsonNode clause) {
    return clause.isTextual() ? clause.asText() : firstKey(clause, Set.of("boost", "_name"));
  }

  /** Empty if the object has no key but the ignored ones. */
  static String firstKey(JsonNode object, Set<String> ignored) {
    Stream<String> keys = object.propertyStream().map(Map.Entry::getKey);
    return keys.filter(key -> !ignored.contains(key)).findFirst().orElse("");
  }
}
