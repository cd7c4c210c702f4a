package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites the tree of a {@code run.json} of format 1 as format 2. */
final class Format1Migration {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Format1Migration() {}

  /** Whatever is damaged stays as it is, for the reader to name. */
  static void toFormat2(ObjectNode run) {
    run.put("formatVersion", 2).putArray("leftovers");
    run.putObject("rules").put("allowUndecided", true).put("format1", true);
    if (run.path("gate") instanceof ObjectNode gate && gate.path("kind").asText().equals("timed")) {
      gate.putArray("sharedFiles");
    }
    for (ObjectNode experiment : objects(run.path("experiments"))) {
      for (ObjectNode request : objects(experiment.path("requests"))) {
        request(request, experiment);
      }
      experiment.set("stopping", JSON.valueToTree(stopping(run, experiment)));
      experiment.set("traffic", experiment.remove("load"));
      objects(experiment.path("variants")).forEach(variant -> variant.remove("server"));
    }
  }

  private static Stopping stopping(JsonNode run, JsonNode experiment) {
    int rounds = 0;
    for (JsonNode request : experiment.path("requests")) {
      for (JsonNode measurement : request.path("measurements")) {
        Stream<JsonNode> samples = measurement.path("samples").valueStream();
        long firstStage = samples.filter(sample -> sample.path("stage").asInt() == 1).count();
        rounds = Math.max(rounds, (int) firstStage);
      }
    }
    if (!run.hasNonNull("machine")) {
      return new Stopping(Stopping.Rule.IMPORTED, rounds, null);
    }
    Stopping.Rule rule =
        switch (run.path("gate").path("kind").asText()) {
          case "timed" -> Stopping.Rule.TWO_STAGES;
          case "exact" -> Stopping.Rule.UNTIMED;
          default -> Stopping.Rule.FIXED_ROUNDS;
        };
    return new Stopping(rule, rounds, null);
  }

  private static void request(ObjectNode request, JsonNode experiment) {
    List<Metric> metrics = List.of(Metric.GEOMETRIC_TIME, Metric.ALLOCATION);
    if (experiment.hasNonNull("load")) {
      // Every request recorded its throughput, but only that of the mix had a verdict.
      Metric throughput =
          Metric.THROUGHPUT.withUse(
              request.path("name").asText().equals("mix") ? Metric.Use.GATED : Metric.Use.SHOWN);
      metrics = List.of(Metric.GEOMETRIC_TIME, Metric.SERVICE_TIME, Metric.P95, throughput);
    }
    request.set("metrics", JSON.valueToTree(metrics));
    for (ObjectNode measurement : objects(request.path("measurements"))) {
      JsonNode variant = find(experiment.path("variants"), "name", measurement.path("variant"));
      ObjectNode sampling = measurement.putObject("sampling");
      for (JsonNode baseline : variant.path("baselines")) {
        String server = variant.path("server").textValue();
        JsonNode other = find(request.path("measurements"), "variant", baseline);
        String otherServer =
            find(experiment.path("variants"), "name", baseline).path("server").textValue();
        sampling.put(baseline.asText(), sampling(measurement, server, other, otherServer).name());
      }
      measurement(measurement);
      samples(measurement);
    }
  }

  /** Format 1 left this to be inferred from the timers, the launched servers and the launches. */
  private static Sampling sampling(
      JsonNode measurement,
      @Nullable String server,
      JsonNode baseline,
      @Nullable String baselineServer) {
    String timer = measurement.path("timer").asText();
    if (timer.equals("IMPORTED")) {
      return Sampling.UNPAIRED;
    }
    boolean bothLaunched = server != null && baselineServer != null;
    boolean sameServer = Objects.equals(server, baselineServer);
    Set<JsonNode> launches = new HashSet<>();
    for (JsonNode round : measurement.path("rounds")) {
      double nanos = round.path("meanNanos").asDouble();
      if (round.path("calls").asLong() > 0 && nanos > 0 && Double.isFinite(nanos)) {
        launches.add(round.path("launch"));
      }
    }
    if (bothLaunched && !sameServer && launches.size() > 1) {
      return Sampling.RESTARTS;
    }
    if (sameServer && timer.equals("FORK") && baseline.path("timer").asText().equals("FORK")) {
      return Sampling.FORKS;
    }
    return bothLaunched && sameServer ? Sampling.ONE_SERVER : Sampling.NO_RESTART;
  }

  /** "screening" held a gate's first stage if it had a second, and "rounds" the last stage. */
  private static void samples(ObjectNode measurement) {
    if (!(measurement.path("screening") instanceof ArrayNode screening
        && measurement.path("rounds") instanceof ArrayNode rounds)) {
      return;
    }
    measurement.remove(List.of("screening", "rounds"));
    ArrayNode samples = measurement.putArray("samples");
    screening.forEach(round -> samples.add(sample(round, 1)));
    rounds.forEach(round -> samples.add(sample(round, screening.isEmpty() ? 1 : 2)));
    if (rounds.isEmpty() && !screening.isEmpty()) {
      // The second stage measured nothing. A sample with no calls keeps the first from being
      // judged.
      ObjectNode empty = JSON.createObjectNode().put("launch", 1).put("round", 1);
      samples.add(sample(empty.put("calls", 0).put("meanNanos", 0), 2));
    }
  }

  private static JsonNode sample(JsonNode round, int stage) {
    if (!(round instanceof ObjectNode sample && sample.hasNonNull("meanNanos"))) {
      return round;
    }
    JsonNode load = sample.path("load");
    sample.putArray("strata");
    ObjectNode values = sample.putObject("values");
    putKnown(values, Metric.TIME, sample.path("meanNanos"));
    putKnown(values, Metric.ALLOCATION, sample.path("allocatedBytes"));
    putKnown(values, Metric.P95, load.path("p95Nanos"));
    putKnown(values, Metric.THROUGHPUT, load.path("throughput"));
    putKnown(values, Metric.SERVICE_TIME, load.path("meanServiceNanos"));
    sample.remove(List.of("meanNanos", "allocatedBytes"));
    String saturation = load.path("saturation").asText(Saturation.NONE.name());
    return sample.put("stage", stage).put("load", 1).put("saturation", saturation);
  }

  private static void putKnown(ObjectNode values, Metric metric, JsonNode value) {
    if (!value.isNull() && !value.isMissingNode()) {
      values.set(metric.name(), value);
    }
  }

  /** The element whose key has the value, or a missing node. */
  private static JsonNode find(JsonNode array, String key, JsonNode value) {
    return array
        .valueStream()
        .filter(each -> each.path(key).equals(value))
        .findFirst()
        .orElse(JSON.missingNode());
  }

  private static void measurement(ObjectNode measurement) {
    measurement.put("data", 0).putArray("calls");
    measurement.set("explanation", JSON.valueToTree(Explanation.NONE));
    if (measurement.path("problem") instanceof ObjectNode problem) {
      problem.put("summary", "");
    }
    for (ObjectNode check : objects(measurement.path("answers"))) {
      // Unchecked answers failed no gate.
      check.put("mayDiffer", true);
      objects(check.path("differences")).forEach(difference -> difference.put("place", ""));
    }
  }

  static List<ObjectNode> objects(JsonNode container) {
    return container
        .valueStream()
        .filter(ObjectNode.class::isInstance)
        .map(ObjectNode.class::cast)
        .toList();
  }
}
