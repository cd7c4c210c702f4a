package dev.shardbench.workloads.advise.rules;

import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Several {@code term} clauses on one field become one {@code terms} clause. */
final class MergeTerms extends Rewrite.OfClauses {
  MergeTerms() {
    super(
        "merge-terms",
        "Merge the term clauses into one terms clause",
        "They are alternatives of which one is enough, and their scores are not used.");
  }

  @Override
  Optional<Edit> edit(Clause clause) {
    Bool bool = Bool.of(clause).orElse(null);
    if (bool == null) {
      return Optional.empty();
    }
    Terms terms = Terms.NONE;
    for (String part : List.of(Bool.SHOULD, Bool.MUST_NOT)) {
      Map<Field, List<Clause>> byField = new LinkedHashMap<>();
      for (Clause each : bool.get(part)) {
        each.field()
            .filter(field -> isOneTerm(each, field))
            .ifPresent(field -> byField.computeIfAbsent(field, any -> new ArrayList<>()).add(each));
      }
      byField.values().removeIf(clauses -> clauses.size() < 2);
      for (Map.Entry<Field, List<Clause>> group : byField.entrySet()) {
        boolean excluded = part.equals(Bool.MUST_NOT);
        List<Clause> clauses = group.getValue();
        terms =
            terms
                .onlyIf(excluded || !clause.scored(), "their scores are used")
                .onlyIf(excluded || bool.oneIsEnough(), "several should clauses must match")
                .onlyIf(
                    clauses.stream().noneMatch(each -> each.options().has("_name")),
                    "they have names")
                .onlyIf(
                    excluded || !clause.search().highlights(group.getKey()),
                    "they are highlighted");
        bool.remove(part, clauses);
        bool.add(
            part,
            Json.of(
                "terms",
                Json.of(
                    group.getKey().name(),
                    Json.list(clauses.stream().map(Clause::value).toList()))));
      }
    }
    return Optional.of(new Edit(bool.json(), terms))
        .filter(edit -> !edit.replacement().equals(clause.json()));
  }

  /** A match on a keyword or a number is a term query too. */
  private static boolean isOneTerm(Clause clause, Field field) {
    boolean exact =
        field.type().matches("keyword|" + Fields.WHOLE)
            && !field.definition().has("split_queries_on_whitespace");
    return (exact
            ? clause.type().matches("term|match|match_phrase")
            : clause.type().equals("term") && field.type().equals("text"))
        && clause
            .options()
            .propertyStream()
            .allMatch(option -> option.getKey().matches("value|query|boost|_name"))
        && clause.search().values(clause.value()).stream()
            .allMatch(value -> value.isTextual() || value.isIntegralNumber());
  }
}
