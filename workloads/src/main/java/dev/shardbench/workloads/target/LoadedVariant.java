package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A variant that is ready for requests.
 *
 * @param system what answers, in the report's words
 * @param indices set if it lives on a cluster
 */
public record LoadedVariant(
    Variant variant,
    String system,
    Map<String, String> conditions,
    List<IndexLayout> layouts,
    @Nullable ClusterIndices indices,
    Function<Call, Endpoint> endpoints) {

  /** The call decides the timer: a join on a cluster is forked, and a plain search is not. */
  public Endpoint endpointFor(Call call) {
    Endpoint endpoint = endpoints.apply(call);
    return variant.extraWork() == 0 ? endpoint : endpoint.slowedBy(variant.extraWork());
  }

  public VariantRun record(@Nullable Double emptyCallNanos) {
    String server =
        indices != null && indices.cluster() instanceof LocalCluster ours
            ? ours.address().getAuthority()
            : null;
    Map<String, String> shown = new LinkedHashMap<>(conditions);
    if (variant.build() != null) {
      shown.put("build", variant.build().toString());
    }
    variant.ownData().entries().keySet().forEach(index -> shown.put("data of " + index, "its own"));
    variant
        .ownData()
        .mappings()
        .forEach((index, own) -> shown.put("mapping of " + index, brief(own)));
    return new VariantRun(
        variant.name(), variant.baselines(), system, server, shown, layouts, emptyCallNanos);
  }

  private static String brief(JsonNode mapping) {
    String text = mapping.path("properties").toString().replace("\"", "");
    return text.isEmpty() || text.length() > 80 ? "its own" : text;
  }
}
