package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;

/** A phrase of common words reads many positions, unless each pair of words is a term. */
final class IndexPhrases extends FieldRule {
  IndexPhrases() {
    super(
        "index-phrases",
        "The pairs of words match the same phrases. Where a phrase is scored or highlighted, they only filter, and the field as it is does the rest.");
  }

  @Override
  boolean gains(Clause clause, Field field) {
    return field.type().equals("text")
        && !field.definition().path("index_phrases").asBoolean()
        && clause.type().equals("match_phrase")
        && clause.search().values(clause.options().path("slop")).stream()
            .allMatch(slop -> slop.asInt() == 0)
        && clause.values().anyMatch(value -> value.asText().strip().contains(" "));
  }

  @Override
  Plan plan(Setup setup, Field field, List<Clause> clauses) {
    boolean scored =
        clauses.stream().anyMatch(Clause::scored)
            || readers(setup, field)
                .anyMatch(
                    reads ->
                        reads.hasAny(
                            "highlight",
                            "rescore",
                            "phrase",
                            "query_string",
                            "simple_query_string"));
    if (!scored) {
      return new Plan(
          "Set index_phrases on " + field.name(),
          other ->
              other.withField(field.name(), definition -> definition.put("index_phrases", true)),
          Clause::json,
          Terms.NONE);
    }
    ObjectNode definition =
        Json.copy(field.definition())
            .retain(
                "type",
                "analyzer",
                "search_analyzer",
                "search_quote_analyzer",
                "position_increment_gap");
    MultiField pairs =
        new MultiField(field, "phrases", definition.put("index_phrases", true).put("norms", false));
    return new Plan(
        "Add " + pairs.name() + " with index_phrases, and filter the phrases there",
        pairs::addTo,
        clause ->
            clause.scored() || clause.search().highlights(field)
                ? Json.of(
                    "bool",
                    Json.of(Bool.MUST, clause.json())
                        .set(Bool.FILTER, unnamed(clause.on(pairs.name()))))
                : clause.on(pairs.name()),
        pairs
            .terms(setup)
            .onlyIf(
                clauses.stream()
                    .noneMatch(
                        each ->
                            each.search()
                                .body()
                                .path("highlight")
                                .toString()
                                .contains("require_field_match")),
                "the new clause would be highlighted"));
  }

  private static JsonNode unnamed(ObjectNode clause) {
    ObjectNode copy = clause.deepCopy();
    copy.findParents("_name").forEach(options -> ((ObjectNode) options).remove("_name"));
    return copy;
  }
}
