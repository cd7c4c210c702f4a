package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a variant's indices are laid out. Variants with equal layouts share their loaded data.
 *
 * @param segments per shard; null leaves them as loaded
 * @param routeBy from index to the field whose value routes its documents
 * @param settings index settings by dotted key, without the {@code index.} in front
 */
public record Layout(
    int shards,
    @Nullable Integer segments,
    int replicas,
    Map<String, String> routeBy,
    Map<String, JsonNode> settings) {
  public static final Layout DEFAULT = new Layout(1, 1, 0, Map.of(), Map.of());

  /** A variant's keys that describe it, but for {@code replicas}, which only servers have. */
  public static final List<String> KEYS = List.of("shards", "segments", "route_by", "settings");

  private static final int MAX_SHARDS = 1024;

  public static Layout read(ConfigNode variant, List<String> indices) {
    Map<String, String> routeBy = new TreeMap<>();
    ConfigNode route = variant.get("route_by");
    if (route.value().isObject()) {
      route.entries().forEach(e -> routeBy.put(e.known("index", e.key(), indices), e.text()));
    } else if (route.isPresent()) {
      indices.forEach(index -> routeBy.put(index, route.text()));
    }
    Map<String, JsonNode> settings = new TreeMap<>();
    variant
        .get("settings")
        .flattened()
        .forEach((key, value) -> settings.put(key.replaceFirst("^index\\.", ""), value));
    if (settings.containsKey("number_of_shards") || settings.containsKey("number_of_replicas")) {
      throw variant.get("settings").mistake("use the variant's own 'shards' and 'replicas'");
    }
    ConfigNode segments = variant.get("segments");
    return new Layout(
        variant.get("shards").wholeOr(1, 1, MAX_SHARDS),
        segments.value().asText().equals("as_loaded")
            ? null
            : Integer.valueOf(segments.wholeOr(1, 1, 1000)),
        variant.get("replicas").wholeOr(0, 0, 100),
        routeBy,
        settings);
  }

  /** In the report's words. The map may be added to. */
  public Map<String, String> conditions() {
    Map<String, String> conditions = new LinkedHashMap<>();
    conditions.put("shards", Integer.toString(shards));
    if (replicas > 0) {
      conditions.put("replicas", Integer.toString(replicas));
    }
    if (!routeBy.isEmpty()) {
      conditions.put("routed by", String.join(", ", new LinkedHashSet<>(routeBy.values())));
    }
    settings.forEach((key, value) -> conditions.put(key, Deployment.Description.spell(value)));
    return conditions;
  }
}
