package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code load}. */
final class TrafficReader {
  /** Enough that a call seldom waits for a free client before the server itself is full. */
  private static final int CLIENTS_AT_A_RATE = 16;

  private static final double MAX_CALLS_IN_A_BLOCK = 10_000_000;

  private TrafficReader() {}

  static Traffic read(
      ConfigNode load, Collection<Variant> variants, Map<String, Request> requests) {
    load.allowing("clients", "rate", "arrivals", "mix", "duration");
    Double rate = load.get("rate").orNull(ConfigNode::positive);
    if (rate == null) {
      load.refusing("goes only with 'rate'", "arrivals");
    }
    String arrivals =
        load.get("arrivals")
            .or("fixed", kind -> kind.oneOf("arrivals", List.of("fixed", "poisson")));
    Map<String, Double> mix = new LinkedHashMap<>();
    for (Request request : requests.values()) {
      checkFit(request, variants, load);
      mix.put(request.name(), requireNonNullElse(request.weight(), 1.0));
    }
    for (ConfigNode weight : load.get("mix").entries()) {
      mix.put(weight.known("request", weight.key(), requests.keySet()), weight.positive());
    }
    Duration block = load.get("duration").or(Duration.ofSeconds(3), ConfigNode::duration);
    double calls = rate == null ? 1 : rate * block.toMillis() / 1000;
    if (block.toMillis() == 0 || calls < 1 || calls > MAX_CALLS_IN_A_BLOCK) {
      throw load.mistake("'rate' and 'duration' must give a round from 1 to 10,000,000 calls");
    }
    int clients = load.get("clients").wholeOr(rate == null ? 1 : CLIENTS_AT_A_RATE, 1, 1024);
    return new Traffic(new TrafficPlan(clients, rate, arrivals.equals("poisson"), mix), block);
  }

  private static void checkFit(Request request, Collection<Variant> variants, ConfigNode load) {
    if (request.name().equals(TrafficPlan.MIX)) {
      throw load.mistake("under load, no request can be named '" + TrafficPlan.MIX + "'");
    }
    for (Variant variant : variants) {
      Call call = request.calls().get(variant.name());
      if (call == null || variant.target().isForked(call)) {
        String rule = "under load, every variant sends every request to a cluster, with no join";
        String subject = "Request '" + request.name() + "' on variant '" + variant.name() + "'";
        throw load.mistake(rule + ". " + subject + " does not");
      }
    }
  }
}
