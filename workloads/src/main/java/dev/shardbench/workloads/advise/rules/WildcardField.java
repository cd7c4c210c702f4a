package dev.shardbench.workloads.advise.rules;

import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;

/**
 * A pattern with a leading wildcard reads every term, unless a {@code wildcard} field has their
 * trigrams.
 */
final class WildcardField extends FieldRule {
  WildcardField() {
    super(
        "wildcard-field",
        "A wildcard field matches the same whole values as a keyword, with a constant score.");
  }

  @Override
  boolean gains(Clause clause, Field field) {
    return field.type().matches("keyword|text")
        && clause.type().equals("wildcard")
        && clause.values().anyMatch(value -> value.asText().matches("(?s)[*?].+"));
  }

  @Override
  Plan plan(Setup setup, Field field, List<Clause> clauses) {
    MultiField wildcard =
        new MultiField(
            field,
            "wildcard",
            Json.copy(field.definition())
                .retain("ignore_above", "null_value")
                .put("type", "wildcard"));
    return new Plan(
        "Add " + wildcard.name() + " of type wildcard, and match the patterns there",
        wildcard::addTo,
        clause -> clause.on(wildcard.name()),
        wildcard
            .terms(setup)
            .onlyIf(
                field.type().equals("keyword"),
                "on a text field the pattern matches single words, and a wildcard field holds whole values")
            .onlyIf(!field.definition().has("normalizer"), "the keyword has a normalizer")
            .onlyIf(
                clauses.stream().noneMatch(each -> each.options().has("rewrite")),
                "the clause has a rewrite of its own")
            .onlyIf(
                clauses.stream().noneMatch(each -> each.search().highlights(field)),
                "the clause is highlighted"));
  }
}
