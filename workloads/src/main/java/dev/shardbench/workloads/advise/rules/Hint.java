package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A rule that tries each value of an aggregation's option, and leaving it out. */
abstract class Hint extends Rule {
  private final String type;
  private final String option;
  private final List<String> values;

  Hint(String name, String type, String option, List<String> values, String reason) {
    super(name, Kind.REWRITES, reason, "");
    this.type = type;
    this.option = option;
    this.values = values;
  }

  /** Whether the option bears on this aggregation of that field. */
  abstract boolean concerns(JsonNode aggregation, Field field);

  @Override
  public List<Change> propose(Setup setup) {
    List<Change> changes = new ArrayList<>();
    for (String request : setup.requests().keySet()) {
      Terms terms =
          Terms.NONE.onlyIf(
              setup.searches(request).stream().noneMatch(search -> search.body().has("min_score")),
              "some ways to aggregate pass over min_score, and others do not");
      for (String value : Stream.concat(values.stream(), Stream.of("")).toList()) {
        UnaryOperator<Setup> edit =
            other -> other.withBodies(request, search -> with(search, value));
        if (setup.searches(request).stream()
            .anyMatch(search -> !with(search, value).equals(search.body()))) {
          String text =
              value.isEmpty()
                  ? "Remove " + option + " from "
                  : "Set " + option + " to " + value + " on ";
          changes.add(
              new Change(
                  about(),
                  request,
                  text + "the " + type + " aggregations",
                  Set.of(request),
                  edit,
                  terms));
        }
      }
    }
    return changes;
  }

  private JsonNode with(Search search, String value) {
    JsonNode body = search.body().deepCopy();
    for (JsonNode each : Search.aggregations(body, type)) {
      ObjectNode options = (ObjectNode) each.get(type);
      if (!options.has("script")
          && search
              .field(options.path("field").asText())
              .filter(field -> concerns(each, field))
              .isPresent()) {
        options.remove(option);
        if (!value.isEmpty()) {
          options.put(option, value);
        }
      }
    }
    return body;
  }
}
