package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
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
}
