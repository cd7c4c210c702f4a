package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.target.Workbench;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** What an experiment's variants are given: their data, and the calls made from their requests. */
final class Material {
  private final Experiment experiment;
  private final Draws draws;
  private final Instant now;
  private final Map<String, Map<String, JsonNode>> mappingsByVariant = new HashMap<>();
  private final Map<String, Map<String, Dataset>> dataByVariant = new HashMap<>();

  Material(Experiment experiment, Workbench workbench, long seed) {
    this.experiment = experiment;
    now = workbench.now(experiment);
    for (Variant variant : experiment.variants()) {
      Map<String, Dataset> data = workbench.dataOf(experiment, variant);
      Map<String, JsonNode> mappings = workbench.existingIndices(experiment, variant).mappings();
      data.forEach((index, dataset) -> mappings.put(index, dataset.mapping()));
      dataByVariant.put(variant.name(), data);
      mappingsByVariant.put(variant.name(), mappings);
    }
    draws = new Draws(experiment, workbench, seed);
  }

  boolean ownsDataOf(Variant variant) {
    return experiment.ownsDataOf(variant);
  }

  Draws draws() {
    return draws;
  }

  Map<String, Dataset> dataOf(Variant variant) {
    return requireNonNull(dataByVariant.get(variant.name()));
  }

  Map<String, JsonNode> mappingsOf(Variant variant) {
    return requireNonNull(mappingsByVariant.get(variant.name()));
  }

  /** The variant's call for this position in the sequence of parameter values. */
  Call call(Request request, Variant variant, int position) {
    Call call = request.callOf(variant).fill(draws.at(position));
    return call instanceof Call.Search search
        ? search.withBody(new PinnedNow(now, mappingsOf(variant).values()).applyTo(search.body()))
        : call;
  }
}
