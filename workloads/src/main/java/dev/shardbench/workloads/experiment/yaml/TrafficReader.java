package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code load}, which {@code writes} implies. */
final class TrafficReader {
  /** Enough that a call seldom waits for a free client before the server itself is full. */
  private static final int CLIENTS_AT_A_RATE = 16;

  private static final double MAX_CALLS_IN_A_BLOCK = 10_000_000;

  /** A block of the search uses only as many as its rate needs. */
  private static final int CLIENTS_AT_THE_HIGHEST_RATE = 256;

  private TrafficReader() {}

  /** Null for an experiment with neither. */
  static @Nullable Traffic read(
      ConfigNode load, Collection<Variant> variants, Map<String, Request> requests) {
    boolean choosesRate = !load.isPresent();
    if (choosesRate && variants.stream().allMatch(variant -> variant.writes() == null)) {
      return null;
    }
    load.allowing("clients", "rate", "limit", "arrivals", "mix", "duration");
    ConfigNode given = load.get("rate");
    boolean highest = given.value().asText().equals("highest");
    if (given.isPresent() && !highest && !given.value().isNumber()) {
      throw given.expected("calls a second, or highest");
    }
    Double rate = highest ? null : given.orNull(ConfigNode::positive);
    if (!highest) {
      load.refusing(
          "goes only with 'rate: highest'. To hold a given rate to a limit, use 'expect'", "limit");
    }
    if (!given.isPresent()) {
      load.refusing("goes only with 'rate'", "arrivals");
    }
    // Even arrivals would keep step with the bulks.
    String arrivals =
        load.get("arrivals")
            .or(
                choosesRate ? "poisson" : "fixed",
                kind -> kind.oneOf("arrivals", List.of("fixed", "poisson")));
    Map<String, Double> mix = new LinkedHashMap<>();
    for (Request request : requests.values()) {
      checkFit(request, variants, choosesRate ? "with writes" : "under load");
      mix.put(request.name(), requireNonNullElse(request.weight(), 1.0));
    }
    for (ConfigNode weight : load.get("mix").entries()) {
      mix.put(weight.known("request", weight.key(), requests.keySet()), weight.positive());
    }
    Duration block = load.get("duration").or(Traffic.DEFAULT_BLOCK, ConfigNode::duration);
    double calls = rate == null ? 1 : rate * block.toMillis() / 1000;
    if (block.toMillis() == 0 || calls < 1 || calls > MAX_CALLS_IN_A_BLOCK) {
      throw load.mistake("'rate' and 'duration' must give a round from 1 to 10,000,000 calls");
    }
    int clients =
        load.get("clients")
            .wholeOr(
                highest
                    ? CLIENTS_AT_THE_HIGHEST_RATE
                    : rate == null && !choosesRate ? 1 : CLIENTS_AT_A_RATE,
                1,
                1024);
    return new Traffic(
        new TrafficPlan(
            clients,
            rate,
            arrivals.equals("poisson"),
            mix,
            highest ? limit(load.get("limit")) : null),
        load.get("duration").isPresent() ? block : null,
        choosesRate);
  }

  private static LatencyLimit limit(ConfigNode limit) {
    Map<String, Long> nanos = new LinkedHashMap<>();
    for (ConfigNode entry :
        limit
            .allowing(LatencyLimit.NAMES)
            .someEntries("the latency to keep, such as {p99: 100ms}")) {
      if (entry.duration().isZero()) {
        throw entry.expected("a time above 0");
      }
      nanos.put(entry.key(), entry.duration().toNanos());
    }
    return new LatencyLimit(nanos);
  }

  private static void checkFit(Request request, Collection<Variant> variants, String when) {
    String rule = request.place() + ": " + when + ", ";
    if (request.name().equals(TrafficPlan.MIX)) {
      throw new ExperimentException(rule + "no request can be named '" + TrafficPlan.MIX + "'");
    }
    for (Variant variant : variants) {
      Call call = request.calls().get(variant.name());
      if (call != null && call.writes()) {
        throw new ExperimentException(
            rule + "a request cannot be an 'ingest'. Give it a file of its own");
      }
      if (call == null || variant.target().isForked(call)) {
        throw new ExperimentException(
            rule
                + "every variant sends every request to a cluster, with no join. Request '"
                + request.name()
                + "' on variant '"
                + variant.name()
                + "' does not");
      }
    }
  }
}
