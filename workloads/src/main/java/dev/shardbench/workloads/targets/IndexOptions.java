package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.operation.Call;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an index's definition says beside its mapping.
 *
 * @param settings by dotted key, without the {@code index.} in front
 * @param aliases the filter and the routing of each
 */
public record IndexOptions(
    @Nullable Integer shards, Map<String, JsonNode> settings, Map<String, JsonNode> aliases) {
  public static final IndexOptions NONE = new IndexOptions(null, Map.of(), Map.of());

  /** Whether the call reads the index of this name, or one of its aliases. */
  public boolean isReadBy(Call call, String index) {
    return call.reads(index) || aliases.keySet().stream().anyMatch(call::reads);
  }
}
