package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.WriteDriver;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A variant that is ready for calls, and for its writes. */
record DeployedVariant(Variant variant, Deployment deployment, WriteDriver writer) {
  String name() {
    return variant.name();
  }

  VariantRun record(Experiment experiment, @Nullable Double emptyCallNanos) {
    Deployment.Description description = deployment.describe();
    Map<String, String> conditions = new LinkedHashMap<>(description.conditions());
    Map<String, String> definitions = new LinkedHashMap<>();
    for (Request request : experiment.requestsOf(variant)) {
      conditions.putAll(request.workload().conditions());
      definitions.putAll(request.workload().definitions(request.name(), request.callOf(variant)));
    }
    variant.writes().forEach(writes -> conditions.put("writes", writes.text()));
    if (variant.build() != null) {
      conditions.put("build", variant.build().toString());
    }
    variant
        .ownData()
        .entries()
        .keySet()
        .forEach(index -> conditions.put("data of " + index, "its own"));
    variant
        .ownData()
        .definitions()
        .forEach(
            (index, own) ->
                Optional.ofNullable(own.mappings())
                    .ifPresent(mapping -> definitions.put("mapping of " + index, brief(mapping))));
    return new VariantRun(
        name(),
        variant.baselines(),
        description.system(),
        description.host(),
        experiment.variants().stream().map(DeployedVariant::borne).toList().indexOf(borne(variant)),
        conditions,
        definitions,
        description.indices(),
        emptyCallNanos);
  }

  /** What it bears beside the searches. Only variants that bear the same are a choice. */
  private static List<?> borne(Variant variant) {
    return List.of(variant.writes(), variant.target().events());
  }

  private static String brief(JsonNode mapping) {
    String text = mapping.path("properties").toString().replace("\"", "");
    return text.isEmpty() || text.length() > 80 ? "its own" : text;
  }
}
