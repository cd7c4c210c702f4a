package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rule that changes a field's mapping, and with it the clauses of every request on that field.
 */
abstract class FieldRule extends Rule {
  /**
   * What a rule would do to one field.
   *
   * @param mapping changes the indices
   * @param clause gives what stands in the place of each clause that gains
   */
  record Plan(
      String text, UnaryOperator<Setup> mapping, Function<Clause, JsonNode> clause, Terms terms) {}

  FieldRule(String name, String reason) {
    super(name, Kind.MAPPINGS, reason, "");
  }

  abstract boolean gains(Clause clause, Field field);

  /** The clauses are those that gain, in all requests. */
  abstract Plan plan(Setup setup, Field field, List<Clause> clauses);

  @Override
  public List<Change> propose(Setup setup) {
    Map<String, List<Clause>> byField =
        setup
            .searches()
            .flatMap(search -> search.clauses().stream())
            .filter(this::gains)
            .collect(
                Collectors.groupingBy(Clause::fieldName, LinkedHashMap::new, Collectors.toList()));
    List<Change> changes = new ArrayList<>();
    byField.forEach(
        (name, clauses) -> {
          Field field = clauses.get(0).field().orElseThrow();
          Plan plan = plan(setup, field, clauses);
          Set<String> requests =
              clauses.stream()
                  .map(each -> each.search().request())
                  .collect(Collectors.toCollection(LinkedHashSet::new));
          UnaryOperator<Setup> edit =
              other ->
                  plan.mapping()
                      .apply(
                          other.withClauses(
                              requests,
                              clause ->
                                  Optional.of(clause)
                                      .filter(each -> each.fieldName().equals(name) && gains(each))
                                      .map(plan.clause())));
          Terms terms =
              plan.terms()
                  .onlyIf(
                      setup.field(setup.indicesWith(name), name).isPresent(),
                      "the indices map the field in different ways");
          changes.add(new Change(about(), name, plan.text(), requests, edit, terms));
        });
    return changes;
  }

  private boolean gains(Clause clause) {
    return clause.field().filter(field -> gains(clause, field)).isPresent();
  }

  /** What each request that may read the field has in its body. */
  static Stream<Reads> readers(Setup setup, Field field) {
    return Reads.of(setup, setup.indicesWith(field.name())).values().stream()
        .filter(reads -> reads.includes(field));
  }

  /** A further way to index a field's values, beside the present ones. */
  record MultiField(Field field, String key, JsonNode definition) {
    String name() {
      return field.owner().name() + "." + key;
    }

    Setup addTo(Setup setup) {
      return setup.withField(
          field.owner().name(), owner -> owner.withObjectProperty("fields").set(key, definition));
    }

    Terms terms(Setup setup) {
      return Terms.NONE
          .onlyIf(
              field.owner().definition().path("fields").path(key).isMissingNode() || isThere(),
              "the name " + name() + " is taken")
          .onlyIf(
              isThere()
                  || Reads.of(setup, setup.indicesWith(field.name())).values().stream()
                      .noneMatch(reads -> reads.byPattern(name())),
              "a request names its fields by a pattern, and would read " + name() + " too");
    }

    private boolean isThere() {
      return field.owner().definition().path("fields").path(key).equals(definition);
    }
  }
}
