package dev.shardbench.workloads.answers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects the fields that a search filters, scores, sorts or aggregates on, outside its joins. */
public final class NamedFields {
  private static final Pattern KEYED_BY_FIELD =
      Pattern.compile(
          "geo_(distance|bounding_box|polygon|shape|grid)|span_term|intervals|knn|neural");
  private static final Set<String> OPTIONS =
      Set.of(
          "boost",
          "_name",
          "distance",
          "distance_type",
          "validation_method",
          "ignore_unmapped",
          "type",
          "multi_value_mode");
  private static final Pattern QUERY_STRING_TEXT =
      Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|[\\[{][^\\]}]*+[\\]}]|\\\\.");
  private static final Pattern QUERY_STRING_FIELD =
      Pattern.compile("(?<![^\\s(])[-+!]?(?:_exists_:([\\w@.]+)|([\\p{L}@][\\p{L}\\w@.*-]*+):)");
  private static final Pattern SCRIPT_FIELD = Pattern.compile("doc\\[['\"]([^'\"]+)['\"]]");

  /**
   * A field's name, or a pattern.
   *
   * @param use what names it, for a message
   * @param required whether it is a mistake if the field is not mapped
   */
  public record Named(String field, String use, boolean required) {}

  private final List<Named> named = new ArrayList<>();

  private NamedFields() {}

  /** Without metadata fields, and those that the body itself defines. */
  public static List<Named> in(JsonNode body) {
    NamedFields fields = new NamedFields();
    fields.addQuery(body.path("query"));
    fields.addQuery(body.path("post_filter"));
    fields.addSort(body.path("sort"));
    fields.add(body.path("collapse").path("field").asText(), "collapse", true);
    new Aggregation(body).children().forEach(fields::addAggregation);
    fields.addOptional(body);
    Set<String> declared = declaredIn(body);
    return fields.named.stream()
        .filter(each -> !isMetadata(each.field()) && !isAmong(declared, each.field()))
        .toList();
  }

  static Set<String> declaredIn(JsonNode body) {
    Set<String> declared = new HashSet<>();
    body.path("runtime_mappings").fieldNames().forEachRemaining(declared::add);
    body.path("derived").fieldNames().forEachRemaining(declared::add);
    return declared;
  }

  static boolean isMetadata(String field) {
    return field.isEmpty() || field.startsWith("_") || field.contains("._");
  }

  static boolean isAmong(Set<String> names, String field) {
    return names.stream().anyMatch(name -> field.equals(name) || field.startsWith(name + "."));
  }

  private void addQuery(JsonNode query) {
    for (Clauses.Clause clause : Clauses.leaves(query)) {
      String use = "the " + clause.type() + " query";
      JsonNode body = clause.body();
      if (SearchBody.KEYED_BY_FIELD.contains(clause.type())) {
        add(Clauses.subject(body), use, true);
      } else if (body.path("field").isTextual()) {
        add(body.path("field").asText(), use, clause.type().equals("exists"));
      } else if (KEYED_BY_FIELD.matcher(clause.type()).matches()) {
        add(Clauses.firstKey(body, OPTIONS), use, false);
      }
      for (JsonNode field : SearchBody.oneOrMany(body.path("fields"))) {
        add(field.asText().replaceFirst("\\^[\\d.]+$", ""), use, false);
      }
      if (clause.type().equals("query_string")) {
        add(body.path("default_field").asText(), use, false);
        String syntax = QUERY_STRING_TEXT.matcher(body.path("query").asText()).replaceAll("_");
        QUERY_STRING_FIELD
            .matcher(syntax)
            .results()
            .forEach(match -> add(requireNonNullElse(match.group(1), match.group(2)), use, false));
      }
    }
  }

  private void addSort(JsonNode sorts) {
    for (JsonNode sort : SearchBody.oneOrMany(sorts)) {
      String field = Clauses.subject(sort);
      add(field, "the sort", !sort.path(field).has("unmapped_type"));
    }
  }

  private void addAggregation(String name, Aggregation aggregation) {
    String use = "the aggregation '" + name + "'";
    JsonNode settings = aggregation.settings();
    switch (aggregation.type()) {
      case "filter" -> addQuery(settings);
      case "filters", "adjacency_matrix" -> settings.path("filters").forEach(this::addQuery);
      case "top_hits" -> addSort(settings.path("sort"));
      case "composite", "multi_terms", "weighted_avg" ->
          settings.findValues("field").forEach(field -> add(field.asText(), use, true));
      default -> add(aggregation.field(), use, true);
    }
    aggregation.children().forEach(this::addAggregation);
  }

  /** The other parts of a body that read a field. */
  private void addOptional(JsonNode body) {
    NamedFields more = new NamedFields();
    JsonNode retriever = body.path("retriever");
    for (JsonNode part : List.of(body.path("knn"), body.path("suggest"), retriever)) {
      part.findValuesAsText("field").forEach(field -> add(field, "the search", false));
    }
    for (JsonNode part : List.of(body.path("knn"), body.path("rescore"), retriever)) {
      Stream.of("filter", "query", "rescore_query")
          .flatMap(key -> part.findValues(key).stream())
          .forEach(more::addQuery);
    }
    more.named.forEach(each -> add(each.field(), each.use(), false));
    for (JsonNode function : body.findValues("field_value_factor")) {
      add(function.path("field").asText(), "a score function", false);
    }
    for (String decay : List.of("gauss", "exp", "linear")) {
      body.path("query").findValues(decay).stream()
          .filter(function -> function.findValue("scale") != null)
          .forEach(function -> add(Clauses.firstKey(function, OPTIONS), "a score function", false));
    }
    for (JsonNode script : body.findValues("script")) {
      SCRIPT_FIELD
          .matcher(script.path("source").asText(script.asText()))
          .results()
          .forEach(match -> add(match.group(1), "a script", false));
    }
  }

  private void add(String field, String use, boolean required) {
    named.add(new Named(field, use, required));
  }
}
