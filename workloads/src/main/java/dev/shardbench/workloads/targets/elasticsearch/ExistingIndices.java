package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.ExistingData;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The indices that one variant finds on its cluster, one for each expression that its calls name.
 */
record ExistingIndices(List<ExistingIndex> indices) implements ExistingData {
  static ExistingIndices of(Cluster cluster, DeploymentPlan plan) {
    Stream<String> names = plan.calls().all().flatMap(Call::indexExpressions).distinct();
    return new ExistingIndices(
        names.map(name -> new ExistingIndex(cluster.client(), name, plan.timeout())).toList());
  }

  @Override
  public Map<String, JsonNode> mappings() {
    return indices.stream().collect(Collectors.toMap(ExistingIndex::name, ExistingIndex::mapping));
  }

  /** It leaves out all that any expression excludes from this name. */
  @Override
  public Optional<List<JsonNode>> sample(String name, String field, long seed) {
    List<ExistingIndex> naming =
        indices.stream().filter(index -> index.parts().contains(name)).toList();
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

  /** Each as one shard of unknown size, since its statistics need a further privilege. */
  List<IndexLayout> layouts() {
    List<IndexLayout> layouts = new ArrayList<>();
    for (ExistingIndex index : indices) {
      ShardLayout whole = new ShardLayout(index.documents(), 0, 0);
      layouts.add(new IndexLayout(index.name(), 0, 0, List.of(whole)));
    }
    return layouts;
  }
}
