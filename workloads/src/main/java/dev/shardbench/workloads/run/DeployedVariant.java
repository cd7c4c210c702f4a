package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.WriteDriver;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A variant that is ready for calls, and for writes if its experiment has any. */
record DeployedVariant(Variant variant, Deployment deployment, @Nullable WriteDriver writer) {
  String name() {
    return variant.name();
  }

  VariantRun record(Experiment experiment, @Nullable Double emptyCallNanos) {
    Deployment.Description description = deployment.describe();
    Map<String, String> shown = new LinkedHashMap<>(description.conditions());
    if (experiment.traffic() == null
        && !experiment.callsOf(variant).stream().allMatch(Call::writes)) {
      shown.put("clients", "1");
    }
    for (Request request : experiment.requestsOf(variant)) {
      if (request.callOf(variant).writes()) {
        shown.put(request.name(), request.callOf(variant).text());
      }
    }
    if (variant.writes() != null) {
      shown.put("writes", variant.writes().text());
    }
    if (variant.build() != null) {
      shown.put("build", variant.build().toString());
    }
    variant.ownData().entries().keySet().forEach(index -> shown.put("data of " + index, "its own"));
    variant
        .ownData()
        .definitions()
        .forEach(
            (index, own) ->
                Optional.ofNullable(own.mappings())
                    .ifPresent(mapping -> shown.put("mapping of " + index, brief(mapping))));
    return new VariantRun(
        name(),
        variant.baselines(),
        description.system(),
        shown,
        description.indices(),
        emptyCallNanos);
  }

  private static String brief(JsonNode mapping) {
    String text = mapping.path("properties").toString().replace("\"", "");
    return text.isEmpty() || text.length() > 80 ? "its own" : text;
  }
}
