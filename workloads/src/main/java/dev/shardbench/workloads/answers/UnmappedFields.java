package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.workloads.spelling.Nearest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Looks for a field that a request names and its indices lack. Each join has one for its child. */
final class UnmappedFields {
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
          "match_bool_prefix");

  private final Map<String, JsonNode> mappings;
  private final List<String> problems;
  private final String indices;
  private final boolean known;
  private final MappedFields fields;
  private final Set<String> declared = new HashSet<>();

  private UnmappedFields(
      JsonNode request,
      List<String> indices,
      Map<String, JsonNode> mappings,
      List<String> problems) {
    this.mappings = mappings;
    this.problems = problems;
    this.indices = String.join(", ", indices);
    List<JsonNode> found = new ArrayList<>();
    boolean allKnown = !indices.isEmpty();
    for (String index : String.join(",", indices).split(",", -1)) {

      allKnown &=
          found.addAll(
              mappings.entrySet().stream()
                  .filter(entry -> new NamePattern(index).matches(entry.getKey()))
                  .map(Map.Entry::getValue)
                  .toList());
    }
    known = allKnown;
    fields = new MappedFields(found);
    request.path("runtime_mappings").fieldNames().forEachRemaining(declared::add);
    declared.addAll(Projection.offeredBy(request.path("query")).keySet());
  }

  static Optional<String> first(
      JsonNode body, List<String> indices, Map<String, JsonNode> mappings) {
    UnmappedFields root = new UnmappedFields(body, indices, mappings, new ArrayList<>());
    root.checkQuery(body.path("query"));
    root.checkQuery(body.path("post_filter"));
    root.checkSort(body.path("sort"));
    root.require(body.path("collapse").path("field").asText(), "collapse");
    root.checkAggregations(new Aggregation(body));
    return root.problems.stream().findFirst();
  }

  private void checkQuery(JsonNode query) {
    for (Clauses.Clause clause : Clauses.leaves(query)) {
      String use = "the " + clause.type() + " query";
      if (KEYED_BY_FIELD.contains(clause.type())) {
        require(Clauses.subject(clause.body()), use);
      } else if (clause.type().equals("exists")) {
        require(clause.body().path("field").asText(), use);
      } else if (clause.type().equals("join")) {
        checkJoin(clause.body());
      }
    }
  }

  private void checkJoin(JsonNode join) {
    JsonNode request = join.path("request");
    List<String> children =
        Clauses.oneOrMany(join.path("indices")).stream().map(JsonNode::asText).toList();
    UnmappedFields child = new UnmappedFields(request, children, mappings, problems);
    require(join.path("on").path(0).asText(), "the join's parent key");
    child.require(join.path("on").path(1).asText(), "the join's child key");
    child.checkQuery(request.path("query"));
    for (JsonNode projected : request.path("project")) {
      child.require(projected.path("field").path("name").asText(), "the join's projection");
    }
    for (JsonNode object : request.path("runtime_mappings")) {
      if (Projection.isObject(object)) {
        object.path("fields").forEach(name -> child.require(name.asText(), "a federate_object"));
      }
    }
  }

  private void checkSort(JsonNode sorts) {
    for (JsonNode sort : Clauses.oneOrMany(sorts)) {
      String field = Clauses.subject(sort);
      if (!sort.path(field).has("unmapped_type")) {
        require(field, "the sort");
      }
    }
  }

  private void checkAggregations(Aggregation parent) {
    parent
        .children()
        .forEach((name, child) -> checkAggregation("the aggregation '" + name + "'", child));
  }

  private void checkAggregation(String use, Aggregation aggregation) {
    JsonNode settings = aggregation.settings();
    switch (aggregation.type()) {
      case "filter" -> checkQuery(settings);
      case "filters", "adjacency_matrix" -> settings.path("filters").forEach(this::checkQuery);
      case "top_hits" -> checkSort(settings.path("sort"));
      case "composite", "multi_terms", "weighted_avg" ->
          settings.findValues("field").forEach(field -> require(field.asText(), use));
      default -> require(aggregation.field(), use);
    }
    checkAggregations(aggregation);
  }

  private void require(String field, String use) {
    boolean special = field.isEmpty() || field.startsWith("_") || field.contains("*");
    if (!known || special || fields.has(field) || isDeclared(field)) {
      return;
    }
    Set<String> candidates = new HashSet<>(fields.names());
    candidates.addAll(declared);
    String bare = field.replaceFirst("\\.keyword$", "");
    Optional<String> nearest =
        candidates.contains(bare) ? Optional.of(bare) : Nearest.to(field, candidates);
    problems.add(
        String.format(
                Locale.ROOT,
                "%s names the field '%s', which is not mapped in %s",
                use,
                field,
                indices)
            + nearest.map(name -> "; the nearest is '" + name + "'").orElse(""));
  }

  private boolean isDeclared(String field) {
    return declared.stream().anyMatch(name -> field.equals(name) || field.startsWith(name + "."));
  }
}
