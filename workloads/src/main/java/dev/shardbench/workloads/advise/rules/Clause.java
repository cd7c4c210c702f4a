package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.workloads.search.SearchBody;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A clause of a query, in its place.
 *
 * @param scored whether its score bears on the answer
 * @param nested whether it matches nested objects
 */
record Clause(String type, ObjectNode body, boolean scored, boolean nested, Search search) {
  /** By type, the keys that hold queries whose scores count towards its own. */
  private static final Map<String, List<String>> SCORING =
      Map.of(
          "bool", List.of("must", "should"),
          "dis_max", List.of("queries"),
          "boosting", List.of("positive"),
          "function_score", List.of("query"),
          "script_score", List.of("query"),
          "nested", List.of("query"));

  private static final Map<String, List<String>> FILTERING =
      Map.of(
          "bool",
          List.of("filter", "must_not"),
          "constant_score",
          List.of("filter"),
          "boosting",
          List.of("negative"));

  /**
   * Takes a clause or a list of them. It passes over a placeholder, and over what is in any other
   * type.
   */
  static JsonNode rewrite(
      JsonNode query,
      boolean scored,
      boolean nested,
      Search search,
      Function<Clause, Optional<JsonNode>> edit) {
    if (query.isArray()) {
      return Json.list(
          query.valueStream().map(each -> rewrite(each, scored, nested, search, edit)).toList());
    }
    if (!isClause(query)) {
      return query;
    }
    String type = query.fieldNames().next();
    ObjectNode body = Json.copy(query.get(type));
    boolean inner = scored || body.has("min_score") || body.has("inner_hits");
    for (Map.Entry<String, JsonNode> part : body.properties()) {
      boolean scoring = SCORING.getOrDefault(type, List.of()).contains(part.getKey());
      if (scoring || FILTERING.getOrDefault(type, List.of()).contains(part.getKey())) {
        part.setValue(
            rewrite(
                part.getValue(), scoring && inner, nested || type.equals("nested"), search, edit));
      }
    }
    Clause clause = new Clause(type, body, scored, nested, search);
    return edit.apply(clause).orElseGet(clause::json);
  }

  static boolean isClause(JsonNode query) {
    return query.isObject() && query.size() == 1 && query.elements().next().isObject();
  }

  JsonNode json() {
    return Json.of(type, body);
  }

  /** One of this clause's own parts. */
  Clause inner(JsonNode part) {
    String kind = part.fieldNames().next();
    return new Clause(kind, (ObjectNode) part.get(kind), scored, nested, search);
  }

  /** The field of a clause such as {@code term}, if all the search's indices map it alike. */
  Optional<Field> field() {
    return SearchBody.KEYED_BY_FIELD.contains(type) ? search.field(fieldName()) : Optional.empty();
  }

  String fieldName() {
    return body.propertyStream()
        .map(Map.Entry::getKey)
        .filter(key -> !key.matches("boost|_name"))
        .findFirst()
        .orElse("");
  }

  /** What it looks for in that field. */
  JsonNode value() {
    JsonNode written = body.path(fieldName());
    return Stream.of("value", "query", "wildcard")
        .filter(written::has)
        .map(written::get)
        .findFirst()
        .orElse(written);
  }

  /** All that the parameters make of it. A {@code terms} clause has each of its lists' items. */
  Stream<JsonNode> values() {
    return search.values(value()).stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value));
  }

  /** Its boost, its name and the like. */
  JsonNode options() {
    return type.equals("terms") ? body : body.path(fieldName());
  }

  /** The same on another field. */
  ObjectNode on(String other) {
    ObjectNode renamed = Json.copy(body);
    renamed.set(other, renamed.remove(fieldName()));
    return Json.of(type, renamed);
  }
}
