package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.reports.run.Advice;
import java.util.List;

/**
 * A number that is looked up as an id is found faster in the terms of a keyword than among points.
 */
final class NumberAsKeyword extends FieldRule {
  NumberAsKeyword() {
    super(
        "number-as-keyword",
        "Each number is written in one way, so its keyword finds the same documents. Ranges, sorts and metrics still read the number.");
  }

  @Override
  boolean gains(Clause clause, Field field) {
    return field.type().matches(Fields.WHOLE)
        && Fields.has(field, "index")
        && clause.type().matches("term|terms");
  }

  @Override
  Plan plan(Setup setup, Field field, List<Clause> clauses) {
    MultiField keyword =
        new MultiField(field, "id", Json.object().put("type", "keyword").put("doc_values", false));
    List<String> indices = setup.indicesWith(field.name());
    JsonNode odd = Json.of("regexp", Json.object().put(keyword.name(), ".*[^-0-9].*|-?0.+|-0"));
    Terms terms =
        keyword
            .terms(setup)
            .onlyIf(
                setup.facts().tally(indices, field).plainNumbers(),
                "some documents write a number in another way, such as 007 or 7.0")
            .onlyIf(
                setup.holdsAsWritten(field),
                "the field may have values that its documents do not show")
            .onlyIf(
                clauses.stream()
                    .flatMap(Clause::values)
                    .allMatch(
                        value ->
                            !value.isFloatingPointNumber()
                                && value.asText().matches("0|-?[1-9]\\d*")),
                "some searches do not give plain whole numbers")
            .needing(
                new Advice.Condition(
                    "every "
                        + field.name()
                        + " is written as a plain whole number, which the new index can check",
                    Setup.count(indices, odd),
                    setup.facts().isWhole(indices)));
    return new Plan(
        "Add the keyword " + keyword.name() + ", and look ids up there",
        keyword::addTo,
        clause ->
            clause.scored()
                ? Json.constantScore(
                    clause.on(keyword.name()), Json.copy(clause.options()).retain("boost"))
                : clause.on(keyword.name()),
        terms);
  }
}
