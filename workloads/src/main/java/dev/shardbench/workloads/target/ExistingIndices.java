package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ExistingIndex;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The indices that one variant finds on its cluster, by the names that its requests use. */
public record ExistingIndices(Map<String, ExistingIndex> byName) {
  /** The report's words for caches that stay on, since only an index's owner can turn them off. */
  static final String CACHES =
      "request cache off; the node query cache could not be turned off on existing indices";

  static ExistingIndices of(Cluster cluster, List<String> names) {
    Map<String, ExistingIndex> indices = new LinkedHashMap<>();
    // A name with a minus in front only takes away from a pattern.
    names.stream()
        .filter(name -> !name.startsWith("-"))
        .forEach(name -> indices.put(name, new ExistingIndex(cluster.client(), name)));
    return new ExistingIndices(indices);
  }

  public Map<String, JsonNode> mappings() {
    Map<String, JsonNode> mappings = new LinkedHashMap<>();
    byName.forEach((name, index) -> mappings.put(name, index.mapping()));
    return mappings;
  }

  /** Each index as one shard of unknown size, since its statistics need a further privilege. */
  List<IndexLayout> layouts() {
    List<IndexLayout> layouts = new ArrayList<>();
    byName.forEach(
        (name, index) ->
            layouts.add(
                new IndexLayout(name, 0, 0, List.of(new ShardLayout(index.documents(), 0, 0)))));
    return layouts;
  }
}
