package dev.shardbench.workloads.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.target.ClusterIndices;
import dev.shardbench.workloads.target.LoadedVariant;
import dev.shardbench.workloads.target.Progress;
import dev.shardbench.workloads.target.Workbench;
import dev.shardbench.workloads.worker.CallException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads one variant and asks it an experiment's requests, with nothing compared or timed. */
public final class Queries {
  private Queries() {}

  /**
   * Returns a JSON object from each request's name to its response. Of a sweep, the first point is
   * taken, and of each parameter, the first value.
   */
  public static String ask(
      ExperimentFile file,
      @Nullable String variantName,
      @Nullable String requestName,
      long seed,
      Progress progress,
      Consumer<Leftover> leftovers) {
    Experiment experiment = file.parse(false).get(0).narrowedTo(variantName, requestName);
    Variant variant = experiment.variants().get(0);
    Workbench workbench = new Workbench(seed, Instant.now(), progress);
    try (workbench) {
      Material material = new Material(experiment, workbench, seed);
      Preflight.checkProjectedNames(experiment, material);
      Preflight.checkSupport(experiment, material);
      LoadedVariant loaded = workbench.load(experiment, variant);
      ObjectNode responses = JsonNodeFactory.instance.objectNode();
      for (Request request : experiment.requests()) {
        Call call = material.call(request, variant, 0);
        try {
          byte[] response =
              loaded
                  .endpointFor(call)
                  .answer(List.of(call), 0, workbench.newFolder("responses"))
                  .get(0)
                  .response();
          String text = new String(response, UTF_8);
          ClusterIndices indices = loaded.indices();
          responses.putRawValue(
              request.name(), new RawValue(indices == null ? text : indices.withOwnNames(text)));
        } catch (CallException e) {
          throw new CallException(
              e.problem().kind(), "request '" + request.name() + "': " + e.getMessage());
        }
      }
      return responses.toString();
    } finally {
      workbench.leftovers().forEach(leftovers);
    }
  }
}
