package dev.shardbench.workloads.advise.rules;

import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;

/** A filter on a field with {@code index: false} reads every document's value. */
final class IndexedField extends FieldRule {
  IndexedField() {
    super(
        "index-field",
        "The index finds the same documents as a scan of the doc values, and those clauses keep their constant score.");
  }

  @Override
  boolean gains(Clause clause, Field field) {
    return !Fields.has(field, "index") && field.type().matches(Fields.EXACT);
  }

  @Override
  Plan plan(Setup setup, Field field, List<Clause> clauses) {
    return new Plan(
        "Index " + field.name(),
        other -> other.withField(field.name(), definition -> definition.remove("index")),
        clause ->
            clause.scored()
                ? Json.constantScore(clause.json(), Json.copy(clause.options()).retain("boost"))
                : clause.json(),
        Terms.NONE.onlyIf(
            readers(setup, field)
                .noneMatch(
                    reads -> reads.hasAny("query_string", "simple_query_string", "multi_match")),
            "a query over several fields might score it, or begin to search it"));
  }
}
