package dev.shardbench.engine.join;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.JoinClause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/**
 * Refuses a projected name in a query, a sort or an aggregation, where it would have no values.
 * Projection runs after all three. It reads JSON by its shape, so that it serves the engine and the
 * clauses that only a cluster knows.
 */
public record ProjectedNames(
    Set<String> projected,
    BiPredicate<List<String>, String> mapped,
    JsonValue request,
    List<String> indices) {
  /** The queries whose keys, apart from {@link #OPTIONS}, are names of fields. */
  private static final Set<String> KEYED_BY_FIELD =
      Set.of(
          "term",
          "terms",
          "terms_set",
          "range",
          "prefix",
          "wildcard",
          "regexp",
          "fuzzy",
          "match",
          "match_phrase",
          "match_phrase_prefix",
          "match_bool_prefix",
          "intervals",
          "span_term",
          "geo_distance",
          "geo_bounding_box",
          "geo_shape");

  private static final Set<String> OPTIONS = Set.of("boost", "distance");

  /** The keys whose values are the user's own data, or say what to return. */
  private static final Set<String> NOT_SEARCHED =
      Set.of("meta", "params", "script", "_source", "highlight");

  /** The keys of an aggregation, or of its settings, that hold queries. */
  private static final Set<String> FILTERS = Set.of("filter", "filters", "background_filter");

  /** Checks a search body. {@code mapped} says whether any of some indices maps a name. */
  public static void requireNotSearched(
      JsonValue body, List<String> indices, BiPredicate<List<String>, String> mapped) {
    Set<String> projected = new HashSet<>();
    collect(body.node().path("query"), projected);
    if (!projected.isEmpty()) {
      forEachMember(body, new ProjectedNames(projected, mapped, body, indices)::checkRequest);
    }
  }

  private static void collect(JsonNode query, Set<String> projected) {
    for (JsonNode join : query.findValues("join")) {
      JsonNode request = join.path("request");
      for (JsonNode entry : request.path("project")) {
        JsonNode field = entry.path("field");
        projected.add(field.path(field.has("alias") ? "alias" : "name").asText());
      }
      request.path("runtime_mappings").fieldNames().forEachRemaining(projected::add);
      collect(request.path("query"), projected);
    }
  }

  private void checkRequest(String key, JsonValue value) {
    switch (key) {
      case "query", "post_filter", "rescore", "knn" -> forEachMember(value, this::checkQuery);
      case "sort" -> checkSort(value);
      case "aggs", "aggregations" -> checkSetting(key, value);
      case "collapse" -> forEachMember(value, this::checkSetting);
      default -> {}
    }
  }

  private void checkQuery(String key, JsonValue value) {
    if (key.equals("join") && value.node().has("on")) {
      List<String> children = JoinClause.parse(value).indices();
      if (value.object().has("request")) {
        JsonValue child = value.object().required("request");
        forEachMember(child, new ProjectedNames(projected, mapped, child, children)::checkRequest);
      }
    } else if (KEYED_BY_FIELD.contains(key)) {
      forEachMember(
          value,
          (field, operand) -> {
            if (!OPTIONS.contains(field) || value.node().size() == 1) {
              check(field, operand);
            }
          });
    } else if (key.equals("field") || key.equals("fields") || key.equals("default_field")) {
      value.oneOrMany().forEach(field -> check(field.node().asText().split("\\^", 2)[0], field));
    } else if (!NOT_SEARCHED.contains(key)) {
      forEachMember(value, this::checkQuery);
    }
  }

  private void checkSort(JsonValue sort) {
    for (JsonValue key : sort.oneOrMany()) {
      check(key.node().asText(), key);
      forEachMember(key, this::check);
    }
  }

  private void checkSetting(String key, JsonValue value) {
    if (key.equals("aggs") || key.equals("aggregations")) {
      forEachMember(value, (name, aggregation) -> forEachMember(aggregation, this::checkSetting));
    } else if (key.equals("filters") && value.node().has("filters")) {
      forEachMember(value, this::checkSetting);
    } else if (key.equals("filters") && value.node().isObject()) {
      forEachMember(value, (bucket, query) -> forEachMember(query, this::checkQuery));
    } else if (FILTERS.contains(key)) {
      forEachMember(value, this::checkQuery);
    } else if (key.equals("sort")) {
      checkSort(value);
    } else if (key.equals("field") && value.node().isTextual()) {
      check(value.text(), value);
    } else if (!NOT_SEARCHED.contains(key) && !key.equals("bucket_sort")) {
      forEachMember(value, this::checkSetting);
    }
  }

  private void check(String field, JsonValue place) {
    JsonNode runtimeType = request.node().path("runtime_mappings").path(field).path("type");
    boolean runtimeField =
        runtimeType.isTextual() && !runtimeType.asText().equals("federate_object");
    if (projected.stream().anyMatch(name -> field.equals(name) || field.startsWith(name + "."))
        && !runtimeField
        && !mapped.test(indices, field)) {
      String problem =
          "[%s] is projected by a join and is not mapped in [%s]. A projected name can only be"
              + " returned in [fields] or projected again; a query, a sort or an aggregation cannot read it";
      throw new InvalidInputException(place.path(), problem, field, String.join(",", indices));
    }
  }

  /** Visits the members of an object, or of each object in an array. */
  private static void forEachMember(JsonValue json, BiConsumer<String, JsonValue> visitor) {
    for (JsonValue element : json.oneOrMany()) {
      if (element.node().isObject()) {
        element.object().members().forEach(visitor);
      }
    }
  }
}
