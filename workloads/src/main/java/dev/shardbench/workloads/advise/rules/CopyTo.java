package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import dev.shardbench.workloads.search.SearchBody;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code multi_match} looks each word up in every field, unless one field has the text of all.
 */
final class CopyTo extends Rule {
  private static final int MANY_FIELDS = 4;
  private static final String TARGET = "all_text";

  CopyTo() {
    super(
        "copy-to",
        Kind.MAPPINGS,
        "The fields share one analyzer and lose their boosts, so the hits and their order change.",
        "");
  }

  @Override
  public List<Change> propose(Setup setup) {
    Map<List<String>, Set<String>> byFields = new LinkedHashMap<>();
    setup
        .searches()
        .flatMap(search -> search.clauses().stream())
        .filter(clause -> fields(clause).size() >= MANY_FIELDS)
        .forEach(
            clause ->
                byFields
                    .computeIfAbsent(fields(clause), any -> new LinkedHashSet<>())
                    .add(clause.search().request()));
    Terms terms =
        Terms.of(Terms.Aim.OTHER_ANSWERS)
            .onlyIf(setup.indicesWith(TARGET).isEmpty(), "the name " + TARGET + " is taken");
    return byFields.entrySet().stream()
        .map(
            each ->
                new Change(
                    about(),
                    TARGET,
                    "Copy "
                        + String.join(", ", each.getKey())
                        + " to "
                        + TARGET
                        + ", and search that",
                    each.getValue(),
                    other -> copy(other, each.getKey(), each.getValue()),
                    terms))
        .toList();
  }

  /** Those of a multi_match, if all are text or keywords. */
  private static List<String> fields(Clause clause) {
    List<Optional<Field>> named =
        SearchBody.oneOrMany(clause.body().path("fields")).stream()
            .map(name -> clause.search().field(name.asText().replaceFirst("\\^.*", "")))
            .toList();
    boolean all =
        clause.type().equals("multi_match")
            && named.stream()
                .allMatch(
                    field ->
                        field
                            .filter(
                                each -> each.type().matches("text|keyword") && !each.isInNested())
                            .isPresent());
    return all
        ? named.stream()
            .map(field -> field.orElseThrow().owner().name())
            .distinct()
            .sorted()
            .toList()
        : List.of();
  }

  private static Setup copy(Setup setup, List<String> fields, Set<String> requests) {
    Setup changed =
        setup.withClauses(
            requests,
            clause ->
                Optional.<JsonNode>of(
                        Json.of(
                            clause.type(),
                            Json.copy(clause.body())
                                .set("fields", Json.list(List.of(TextNode.valueOf(TARGET))))))
                    .filter(any -> fields(clause).equals(fields)));
    for (String field : fields) {
      changed =
          changed.withField(
              field,
              definition ->
                  definition.set(
                      "copy_to",
                      Json.list(SearchBody.oneOrMany(definition.path("copy_to"))).add(TARGET)));
    }
    return changed.withIndices(
        index -> {
          ObjectNode mapping = index.mapping().deepCopy();
          mapping.withObjectProperty("properties").putObject(TARGET).put("type", "text");
          return new Setup.Index(mapping, index.options());
        });
  }
}
