package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One body of a request, with what its indices and its parameters say of it. */
public record Search(Setup setup, String request, ObjectNode body) {
  private static final Pattern READS_SCORES =
      Pattern.compile(
          "\\b(_score|min_score|track_scores|rescore|explain|knn|rank|retriever|inner_hits|top_hits|sampler|diversified_sampler)\\b");

  private static final List<String> QUERIES = List.of("query", "post_filter");

  /** Whatever the parameters make of this part of its body. */
  List<JsonNode> values(JsonNode part) {
    return setup.asked(request).filled() ? List.of(part) : setup.facts().values(part);
  }

  /** Its first call's body. */
  public JsonNode example() {
    return values(body).get(0);
  }

  List<String> indices() {
    return setup.indicesOf(request);
  }

  /** Empty unless all its indices map the field alike. */
  Optional<Field> field(String name) {
    boolean declared = body.path("runtime_mappings").has(name) || body.path("derived").has(name);
    return declared ? Optional.empty() : setup.field(indices(), name);
  }

  boolean returnsHits() {
    return setup.asked(request).call().operation().endpoint().equals("_search")
        && body.path("size").asInt(10) != 0;
  }

  /** Whether any part of its answer depends on the query's scores. */
  boolean usesScores() {
    boolean sorted = !SearchBody.oneOrMany(body.path("sort")).isEmpty();
    return (returnsHits() && !sorted)
        || body.propertyStream()
            .filter(part -> !QUERIES.contains(part.getKey()))
            .anyMatch(
                part ->
                    values(part.getValue()).stream()
                        .anyMatch(
                            value -> READS_SCORES.matcher(part.getKey() + " " + value).find()));
  }

  /** Whether a clause on this field may add to its highlights. */
  boolean highlights(Field field) {
    return body.has("highlight")
        && !field.type().matches(Fields.NUMBER + "|boolean|date|date_nanos");
  }

  /** The body with each clause replaced by what the function gives, the innermost first. */
  JsonNode withClauses(Function<Clause, Optional<JsonNode>> edit) {
    ObjectNode changed = Json.copy(body);
    for (String key : QUERIES) {
      if (body.has(key)) {
        changed.set(
            key,
            Clause.rewrite(body.get(key), key.equals("query") && usesScores(), false, this, edit));
      }
    }
    return changed;
  }

  List<Clause> clauses() {
    List<Clause> all = new ArrayList<>();
    JsonNode unused =
        withClauses(
            clause -> {
              all.add(clause);
              return Optional.empty();
            });
    return all;
  }

  /** The aggregations of this type in a body, at any depth, each with its sub-aggregations. */
  static List<JsonNode> aggregations(JsonNode body, String type) {
    List<JsonNode> found = new ArrayList<>();
    for (JsonNode each : body.path(body.has("aggs") ? "aggs" : "aggregations")) {
      if (each.path(type).isObject()) {
        found.add(each);
      }
      found.addAll(aggregations(each, type));
    }
    return found;
  }

  /** Whether it has a {@code terms} aggregation on the field. */
  public boolean groupsBy(String field) {
    return aggregations(body, "terms").stream()
        .flatMap(each -> field(each.at("/terms/field").asText()).stream())
        .anyMatch(each -> each.name().equals(field) || each.owner().name().equals(field));
  }

  /** The fields of its clauses that list values. */
  public Stream<String> filteredFields() {
    return clauses().stream()
        .filter(clause -> clause.type().matches("term|terms|match|match_phrase"))
        .flatMap(clause -> clause.field().stream())
        .filter(field -> field.type().matches("keyword|" + Fields.WHOLE) && !field.isInNested())
        .map(Field::name)
        .distinct();
  }
}
