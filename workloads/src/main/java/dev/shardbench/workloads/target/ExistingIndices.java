package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.targets.elasticsearch.ExistingIndex;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The indices that one variant finds on its cluster, by the expressions that its requests use. */
public record ExistingIndices(Map<String, ExistingIndex> byName) {
  /** The report's words for caches that stay on, since only an index's owner can turn them off. */
  static final String CACHES =
      "request cache off; the node query cache could not be turned off on existing indices";

  static ExistingIndices of(Cluster cluster, List<String> expressions, Duration timeout) {
    Map<String, ExistingIndex> indices = new LinkedHashMap<>();
    expressions.forEach(
        name -> indices.put(name, new ExistingIndex(cluster.client(), name, timeout)));
    return new ExistingIndices(indices);
  }

  /** One name or pattern of the expressions, less all that any of them excludes from it. */
  public Optional<ExistingIndex> part(String name) {
    List<ExistingIndex> naming =
        byName.values().stream().filter(index -> index.parts().contains(name)).toList();
    Stream<String> exclusions =
        naming.stream()
            .flatMap(index -> index.parts().stream())
            .filter(part -> part.startsWith("-") || part.contains(":-"));
    String expression =
        Stream.concat(Stream.of(name), exclusions).distinct().collect(Collectors.joining(","));
    return naming.stream()
        .findFirst()
        .map(index -> new ExistingIndex(index.client(), expression, index.timeout()));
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
