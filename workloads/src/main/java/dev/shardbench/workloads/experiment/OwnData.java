package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.mapping.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a variant's data differs from the experiment's.
 *
 * @param entries by index, each in place of the shared one
 * @param mappings by index, each laid over the complete mapping
 */
public record OwnData(Map<String, DataEntry> entries, Map<String, JsonNode> mappings) {

  /** Whether the index may hold another number of documents, as a nested field makes it. */
  public boolean changes(String index) {
    return entries.containsKey(index) || mappings.containsKey(index);
  }

  /** The dataset under this variant's mapping for the index. */
  public Dataset remap(String index, Dataset data) {
    JsonNode own = mappings.get(index);
    if (own == null) {
      return data;
    }
    return data.withMapping(merge(data.mapping(), Mapping.of(own).json()));
  }

  /** A field that changes its type keeps nothing of the old one but its inner fields. */
  private static JsonNode merge(JsonNode shared, JsonNode own) {
    if (!shared.isObject() || !own.isObject()) {
      return own;
    }
    ObjectNode merged = shared.deepCopy();
    if (own.path("type").isTextual() && !own.get("type").equals(shared.get("type"))) {
      boolean holdsFields = Set.of("object", "nested").contains(own.get("type").asText());
      merged.retain(holdsFields ? List.of("properties") : List.of());
    }
    own.forEachEntry((key, value) -> merged.set(key, merge(merged.path(key), value)));
    return merged;
  }
}
