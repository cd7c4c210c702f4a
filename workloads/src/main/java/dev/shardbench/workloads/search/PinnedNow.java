package dev.shardbench.workloads.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.MappingView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Puts one instant in place of {@code now} in a body's date math, so that every call and every
 * variant means the same documents.
 */
public record PinnedNow(Instant now, Collection<JsonNode> mappings) {
  private static final Pattern DATE_MATH = Pattern.compile("now([-+/].*)?");
  private static final String ISO = "strict_date_optional_time";

  public JsonNode applyTo(JsonNode body) {
    JsonNode copy = body.deepCopy();
    visit(copy);
    return copy;
  }

  private void visit(JsonNode node) {
    if (!node.path("range").has("ranges")) {
      node.path("range").forEachEntry((field, limits) -> pin(field, limits, List.of(limits)));
    }
    for (String kind : List.of("range", "date_range", "date_histogram")) {
      JsonNode aggregation = node.path(kind);
      List<JsonNode> bounds = new ArrayList<>();
      aggregation.path("ranges").forEach(bounds::add);
      bounds.addAll(List.of(aggregation.path("extended_bounds"), aggregation.path("hard_bounds")));
      pin(aggregation.path("field").asText(), aggregation, bounds);
    }
    node.forEach(this::visit);
  }

  /** The instant is written in ISO 8601, so a clause with another format must take that too. */
  private void pin(String field, JsonNode clause, List<JsonNode> bounds) {
    // Reading the mapping is the costly part, and most clauses have no date math.
    if (bounds.stream()
        .flatMap(JsonNode::valueStream)
        .noneMatch(bound -> bound.asText().startsWith("now"))) {
      return;
    }
    JsonNode definition = definition(field);
    if (!definition.path("type").asText("date").startsWith("date")) {
      return;
    }
    boolean pinned = false;
    for (JsonNode each : bounds) {
      for (String key : List.of("gt", "gte", "lt", "lte", "from", "to", "min", "max")) {
        String text = each.path(key).asText();
        if (DATE_MATH.matcher(text).matches()) {
          ((ObjectNode) each).put(key, now + "||" + text.substring("now".length()));
          pinned = true;
        }
      }
    }
    String format = clause.path("format").asText(definition.path("format").asText(ISO));
    if (pinned && !format.contains(ISO)) {
      ((ObjectNode) clause).put("format", format + "||" + ISO);
    }
  }

  private JsonNode definition(String field) {
    return field.isEmpty()
        ? MissingNode.getInstance()
        : mappings.stream()
            .flatMap(mapping -> MappingView.of(mapping).field(field).stream())
            .map(MappingView.Field::definition)
            .findFirst()
            .orElse(MissingNode.getInstance());
  }
}
