package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.ExistingData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The indices that one variant finds on its cluster.
 *
 * @param indices by each expression that its calls name
 */
record ExistingIndices(Map<String, ExistingIndex> indices, RenamedIndices renames)
    implements ExistingData {
  static ExistingIndices of(Cluster cluster, DeploymentPlan plan, RenamedIndices renames) {
    Map<String, ExistingIndex> indices = new LinkedHashMap<>();
    for (String name : plan.calls().all().flatMap(Call::indexExpressions).toList()) {
      indices.put(
          name, new ExistingIndex(cluster.client(), renames.onCluster(name), plan.timeout()));
    }
    return new ExistingIndices(indices, renames);
  }

  @Override
  public Map<String, JsonNode> mappings() {
    Map<String, JsonNode> mappings = new HashMap<>();
    indices.forEach((name, index) -> mappings.put(name, index.mapping()));
    return mappings;
  }

  /** It leaves out all that any expression excludes from this name. */
  @Override
  public Optional<List<JsonNode>> sample(String written, String field, long seed) {
    String name = renames.onCluster(written);
    List<ExistingIndex> naming =
        indices.values().stream().filter(index -> index.parts().contains(name)).toList();
    Stream<String> exclusions =
        naming.stream()
            .flatMap(index -> index.parts().stream())
            .filter(part -> part.startsWith("-") || part.contains(":-"));
    String expression =
        Stream.concat(Stream.of(name), exclusions).distinct().collect(Collectors.joining(","));
    return naming.stream()
        .findFirst()
        .map(any -> new ExistingIndex(any.client(), expression, any.timeout()).sample(field, seed));
  }

  /** Expressions that share an index, and the most documents that one of them finds in each. */
  private record Group(SortedSet<String> names, Map<String, Long> documents) {}

  /**
   * Each as one shard of unknown size, since its statistics need a further privilege. Expressions
   * that share an index make one layout, so that no document counts twice.
   */
  List<IndexLayout> layouts() {
    List<Group> groups = new ArrayList<>();
    indices.forEach(
        (name, index) -> {
          Map<String, Long> own =
              indices.size() == 1 ? Map.of(name, index.documents()) : index.documentsByIndex();
          Group joined = new Group(new TreeSet<>(List.of(name)), new HashMap<>(own));
          for (Group other : List.copyOf(groups)) {
            if (!Collections.disjoint(other.documents().keySet(), own.keySet())) {
              joined.names().addAll(other.names());
              other
                  .documents()
                  .forEach((each, count) -> joined.documents().merge(each, count, Math::max));
              groups.remove(other);
            }
          }
          groups.add(joined);
        });
    List<IndexLayout> layouts = new ArrayList<>();
    for (Group group : groups) {
      long documents = group.documents().values().stream().mapToLong(Long::longValue).sum();
      layouts.add(
          new IndexLayout(
              String.join(" and ", group.names()),
              0,
              0,
              List.of(new ShardLayout(documents, 0, 0))));
    }
    return layouts;
  }
}
