package dev.shardbench.workloads.advise.rules;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * After each refresh, the first {@code terms} aggregation on a field with many values numbers them
 * all again.
 */
final class EagerOrdinals extends Rule {
  EagerOrdinals() {
    super(
        "eager-global-ordinals",
        Kind.MAPPINGS,
        "The same ordinals are built at each refresh, in place of the first search after it. That gains only while the index is written.",
        "slower refreshes");
  }

  @Override
  public List<Change> propose(Setup setup) {
    Map<String, Set<String>> byField = new LinkedHashMap<>();
    setup
        .searches()
        .forEach(
            search ->
                Search.aggregations(search.body(), "terms").stream()
                    .filter(each -> !each.at("/terms/execution_hint").asText().equals("map"))
                    .flatMap(each -> search.field(each.at("/terms/field").asText()).stream())
                    .filter(
                        field ->
                            field.type().equals("keyword")
                                && !field.definition().path("eager_global_ordinals").asBoolean())
                    .filter(
                        field ->
                            setup.facts().tally(search.indices(), field).values()
                                == Facts.MANY_VALUES)
                    .forEach(
                        field ->
                            byField
                                .computeIfAbsent(field.name(), any -> new LinkedHashSet<>())
                                .add(search.request())));
    return byField.entrySet().stream()
        .map(
            each ->
                new Change(
                    about(),
                    each.getKey(),
                    "Set eager_global_ordinals on " + each.getKey(),
                    each.getValue(),
                    other ->
                        other.withField(
                            each.getKey(),
                            definition -> definition.put("eager_global_ordinals", true)),
                    Terms.of(Terms.Aim.UNDER_WRITES)))
        .toList();
  }
}
