package dev.shardbench.workloads.advise.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;
import java.util.Map;

/**
 * Turns off the index, the doc values and the norms that no request reads, and drops such
 * multi-fields.
 */
final class UnusedStructures extends Rule {
  UnusedStructures() {
    super(
        "unused-structures",
        Kind.SETTINGS,
        "None of these requests reads them. A log omits rare searches, and one that needs them would fail or find nothing.",
        "");
  }

  @Override
  public List<Change> propose(Setup setup) {
    if (strip(setup).indices().equals(setup.indices())) {
      return List.of();
    }
    boolean plain =
        setup.indices().values().stream()
            .allMatch(
                index ->
                    index.setting("mode").matches("|standard")
                        && !index.mapping().toString().contains("synthetic")
                        && index.setting("mapping.source.mode").isEmpty());
    return List.of(
        new Change(
            about(),
            "",
            "Stop indexing what no request reads",
            setup.requests().keySet(),
            UnusedStructures::strip,
            Terms.of(Terms.Aim.LESS_DISK)
                .onlyIf(plain, "the source may be rebuilt from doc values")));
  }

  private static Setup strip(Setup setup) {
    Map<String, Reads> readers = Reads.of(setup, setup.indices().keySet());
    return setup.withIndices(
        index -> {
          JsonNode mapping = index.mapping().deepCopy();
          Reads own = Reads.ofDefinition(setup, index);
          for (Field field : MappingView.of(mapping).fields()) {
            List<String> reading =
                readers.keySet().stream()
                    .filter(request -> requireNonNull(readers.get(request)).includes(field))
                    .toList();
            if (!field.runtime() && !own.includes(field)) {
              strip(
                  field,
                  reading.isEmpty(),
                  reading.stream().allMatch(request -> isUnscored(setup, request)));
            }
          }
          return new Setup.Index(mapping, index.options());
        });
  }

  private static void strip(Field field, boolean unread, boolean unscored) {
    ObjectNode definition = (ObjectNode) field.definition();
    if (unread && field.multiField()) {
      ObjectNode owner = (ObjectNode) field.owner().definition();
      owner.withObjectProperty("fields").removeIf(definition::equals);
      if (owner.path("fields").isEmpty()) {
        owner.remove("fields");
      }
    } else if (unread && field.type().matches(Fields.EXACT)) {
      definition.put("index", false).put("doc_values", false).remove("eager_global_ordinals");
    } else if (unread && field.type().equals("text")) {
      definition.retain("type", "fields", "copy_to", "store").put("index", false);
    } else if (unscored && field.type().equals("text")) {
      definition.put("norms", false);
    }
  }

  private static boolean isUnscored(Setup setup, String request) {
    List<Search> searches = setup.searches(request);
    return !searches.isEmpty()
        && searches.stream().flatMap(search -> search.clauses().stream()).noneMatch(Clause::scored);
  }
}
