package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;
import java.util.Optional;

/** A {@code wildcard} clause for {@code x*} becomes a {@code prefix} clause. */
final class WildcardToPrefix extends Rewrite.OfClauses {
  WildcardToPrefix() {
    super(
        "wildcard-to-prefix",
        "Replace the wildcard clause by a prefix clause",
        "Both match the terms that start with that text, with a constant score.");
  }

  @Override
  Optional<Edit> edit(Clause clause) {
    String pattern = clause.value().asText();
    Field field = clause.field().filter(each -> each.type().matches("keyword|text")).orElse(null);
    if (!clause.type().equals("wildcard")
        || field == null
        || !pattern.endsWith("*")
        || pattern.startsWith("*")) {
      return Optional.empty();
    }
    ObjectNode options =
        Json.copy(clause.options())
            .<ObjectNode>without("wildcard")
            .put("value", pattern.substring(0, pattern.length() - 1));
    List<String> patterns = clause.values().map(JsonNode::asText).toList();
    boolean analysed = field.type().equals("text") || field.definition().has("normalizer");
    return Optional.of(
        new Edit(
            Json.of("prefix", Json.of(field.name(), options)),
            Terms.NONE
                .onlyIf(
                    patterns.stream().allMatch(each -> each.matches("[^*?\\\\]+\\*")),
                    "the pattern has other wildcards")
                .onlyIf(
                    !analysed
                        || patterns.stream().allMatch(each -> each.matches("[a-z0-9_*?\\\\-]+")),
                    "servers differ in whether they normalize such a pattern")));
  }
}
