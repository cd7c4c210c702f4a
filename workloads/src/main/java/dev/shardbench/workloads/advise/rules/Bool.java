package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@code bool} query that is being edited. The parts that are not set stay as they were written.
 */
final class Bool {
  static final String MUST = "must";
  static final String FILTER = "filter";
  static final String SHOULD = "should";
  static final String MUST_NOT = "must_not";
  static final String MINIMUM = "minimum_should_match";

  private final Clause clause;
  private final ObjectNode body;

  private Bool(Clause clause) {
    this.clause = clause;
    body = Json.copy(clause.body());
  }

  /** Empty for any other clause, and where a placeholder stands for some of its parts. */
  static Optional<Bool> of(Clause clause) {
    boolean known =
        clause.type().equals("bool")
            && clause.body().path("adjust_pure_negative").asBoolean(true)
            && clause
                .body()
                .propertyStream()
                .allMatch(
                    each ->
                        each.getKey()
                            .matches(
                                "must|filter|should|must_not|minimum_should_match|boost|_name|adjust_pure_negative"))
            && Stream.of(MUST, FILTER, SHOULD, MUST_NOT)
                .flatMap(part -> SearchBody.oneOrMany(clause.body().path(part)).stream())
                .allMatch(Clause::isClause);
    return known ? Optional.of(new Bool(clause)) : Optional.empty();
  }

  List<Clause> get(String part) {
    return SearchBody.oneOrMany(body.path(part)).stream().map(clause::inner).toList();
  }

  boolean has(String part) {
    return !get(part).isEmpty();
  }

  /** Without such a clause, one of the {@code should} clauses must match. */
  boolean hasRequired() {
    return has(MUST) || has(FILTER);
  }

  /** Whether at most one of the {@code should} clauses must match. */
  boolean oneIsEnough() {
    return clause.search().values(body.path(MINIMUM)).stream()
        .allMatch(each -> each.asText().matches("[01]?"));
  }

  boolean isBoosted() {
    return body.has("boost") && body.get("boost").asDouble() != 1;
  }

  /** For its options. */
  ObjectNode body() {
    return body;
  }

  void add(String part, JsonNode query) {
    body.set(part, Json.list(SearchBody.oneOrMany(body.path(part))).add(query));
  }

  void remove(String part, Collection<Clause> clauses) {
    Set<JsonNode> removed = clauses.stream().map(Clause::json).collect(Collectors.toSet());
    List<JsonNode> left =
        SearchBody.oneOrMany(body.path(part)).stream()
            .filter(each -> !removed.contains(each))
            .toList();
    if (left.isEmpty()) {
      body.remove(part);
    } else if (!removed.isEmpty()) {
      body.set(part, Json.list(left));
    }
  }

  JsonNode json() {
    return Json.of("bool", body);
  }
}
