package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * A short prefix of a text field stands for many terms, unless the prefixes are terms themselves.
 */
final class IndexPrefixes extends FieldRule {
  private static final int MAX_CHARS = 19;
  private static final WildcardToPrefix TO_PREFIX = new WildcardToPrefix();

  IndexPrefixes() {
    super("index-prefixes", "A prefix clause matches the same documents, with a constant score.");
  }

  @Override
  boolean gains(Clause clause, Field field) {
    return field.type().equals("text")
        && !field.definition().has("index_prefixes")
        && (clause.type().matches("prefix|match_bool_prefix|match_phrase_prefix")
            || asPrefix(clause).isPresent());
  }

  private static Optional<JsonNode> asPrefix(Clause clause) {
    return TO_PREFIX
        .edit(clause)
        .filter(edit -> !edit.terms().isDeclined())
        .map(Rewrite.Edit::replacement);
  }

  @Override
  Plan plan(Setup setup, Field field, List<Clause> clauses) {
    IntSummaryStatistics lengths =
        clauses.stream()
            .flatMap(Clause::values)
            .mapToInt(value -> value.asText().replaceAll("^.*\\s|\\*$", "").length())
            .summaryStatistics();
    int least = Math.max(1, Math.min(MAX_CHARS, lengths.getMin()));
    // A longer prefix has few terms.
    int most = Math.min(MAX_CHARS, Math.max(least, Math.min(lengths.getMax(), least + 4)));
    return new Plan(
        "Set index_prefixes on " + field.name(),
        other ->
            other.withField(
                field.name(),
                definition ->
                    definition
                        .putObject("index_prefixes")
                        .put("min_chars", least)
                        .put("max_chars", most)),
        clause -> asPrefix(clause).orElseGet(clause::json),
        Terms.NONE
            .onlyIf(
                readers(setup, field)
                    .noneMatch(
                        reads ->
                            reads.hasAny("match_phrase_prefix", "phrase_prefix", "span_multi")),
                "a phrase with a prefix would no longer stop at max_expansions")
            .onlyIf(
                readers(setup, field)
                    .noneMatch(reads -> reads.hasAny("case_insensitive", "rewrite")),
                "indexed prefixes ignore case_insensitive and rewrite"));
  }
}
