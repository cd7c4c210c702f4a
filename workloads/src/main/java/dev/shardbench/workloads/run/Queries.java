package dev.shardbench.workloads.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Loads one variant and asks it an experiment's requests, with nothing compared or timed. */
public final class Queries {
  private Queries() {}

  /**
   * Returns a JSON object from each request's name to the first variant's response. Of each
   * parameter, the first value is taken.
   */
  public static String ask(Experiment experiment, long seed, Resources resources) {
    Variant variant = experiment.variants().get(0);
    RequestResolver resolver = new RequestResolver(experiment, resources, seed, Instant.now());
    Preflight preflight = new Preflight(experiment, resolver);
    preflight.checkProjectedNames(variant);
    preflight.checkWrites(Duration.ZERO);
    preflight.checkSupport();
    Stream.of(experiment.notes(), resolver.notes())
        .flatMap(List::stream)
        .forEach(note -> resources.progress().remark("Note: " + note));
    Deployment deployment = variant.target().deploy(resolver.planOf(variant), resources);
    deployment.builtData().forEach(LoadedData::load);
    ObjectNode responses = JsonNodeFactory.instance.objectNode();
    for (Request request : experiment.requests()) {
      Call call = resolver.call(request, variant, 0);
      try (Driver.Session session = request.workload().driver(deployment, call).open()) {
        String response = new String(session.execute(call, false).response(), UTF_8);
        responses.putRawValue(request.name(), new RawValue(response));
      } catch (CallException e) {
        Problem cause = e.problem();
        String message = "request '" + request.name() + "': " + cause.message();
        throw new CallException(new Problem(cause.kind(), message, "", cause.trace()));
      }
    }
    return responses.toString();
  }
}
