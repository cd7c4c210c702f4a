package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.datasets.mapping.Inference;
import dev.shardbench.datasets.mapping.MappingView;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an index's settings mean for loading it, and for reading its answers.
 *
 * @param values by dotted key, without the {@code index.} in front
 */
public record IndexSettings(Map<String, JsonNode> values) {
  public static final String SOURCE_MODE = "mapping.source.mode";
  private static final String ROUTING_PATH = "routing_path";
  private static final int DEFAULT_FIELD_LIMIT = 1000;

  /** In lower case, as a server prints some in either. */
  private String text(String key, String byDefault) {
    return values.containsKey(key) ? values.get(key).asText().toLowerCase(Locale.ROOT) : byDefault;
  }

  private boolean hasMode(String mode) {
    return text("mode", "").startsWith(mode);
  }

  /** Whether the server routes each document by its fields, and so makes its id. */
  public boolean makesIds() {
    return hasMode("time_series")
        || values.containsKey(ROUTING_PATH)
        || text("logsdb.route_on_sort_fields", "").equals("true");
  }

  /** The number of fields past which new ones stay unmapped. */
  public int fieldLimit() {
    String byDefault = Boolean.toString(hasMode("logsdb"));
    if (!text("mapping.total_fields.ignore_dynamic_beyond_limit", byDefault).equals("true")) {
      return Inference.NO_FIELD_LIMIT;
    }
    return values
        .getOrDefault("mapping.total_fields.limit", NullNode.instance)
        .asInt(DEFAULT_FIELD_LIMIT);
  }

  /**
   * Whether {@code _source} is put together from the indexed values. OpenSearch calls it derived.
   */
  public boolean hasSyntheticSource(JsonNode mapping) {
    String byMode = hasMode("logsdb") || hasMode("time_series") ? "synthetic" : "stored";
    return text(SOURCE_MODE, mapping.at("/_source/mode").asText(byMode)).equals("synthetic")
        || text("derived_source.enabled", "").equals("true");
  }

  /** With the routing path that a data stream would give a time series index: its dimensions. */
  public Map<String, JsonNode> withRoutingPath(JsonNode mapping) {
    if (!hasMode("time_series") || values.containsKey(ROUTING_PATH)) {
      return values;
    }
    List<MappingView.Field> dimensions =
        MappingView.of(mapping).fields().stream()
            .filter(field -> field.definition().path("time_series_dimension").asBoolean())
            .toList();
    // Older servers route by keywords alone.
    boolean hasKeyword = dimensions.stream().anyMatch(field -> field.type().equals("keyword"));
    ArrayNode path = JsonNodeFactory.instance.arrayNode();
    for (MappingView.Field field : dimensions) {
      if (field.type().equals("passthrough")) {
        path.add(field.name() + ".*");
      } else if (!hasKeyword || field.type().equals("keyword")) {
        path.add(field.name());
      }
    }
    Map<String, JsonNode> all = new TreeMap<>(values);
    all.put(ROUTING_PATH, path);
    return all;
  }
}
