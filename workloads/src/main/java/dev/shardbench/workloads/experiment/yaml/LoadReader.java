package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.measure.load.ClosedLoop;
import dev.shardbench.workloads.measure.load.FixedRate;
import dev.shardbench.workloads.measure.load.HighestRate;
import dev.shardbench.workloads.measure.load.LoadWorkload;
import dev.shardbench.workloads.measure.rounds.Ingest;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Reads {@code load}, which {@code writes} implies. */
record LoadReader(ConfigNode load, Collection<Variant> variants, Collection<Request> requests) {
  /** Enough that a call seldom waits for a free client before the server itself is full. */
  private static final int CLIENTS_AT_A_RATE = 16;

  private static final double MAX_CALLS_IN_A_BLOCK = 10_000_000;

  /** A block of the search uses only as many as its rate needs. */
  private static final int CLIENTS_AT_THE_HIGHEST_RATE = 256;

  /** That of all the requests; empty for an experiment with neither. */
  Optional<Workload> workload() {
    if (!load.isPresent()) {
      // Even arrivals would keep step with the bulks.
      return hasWrites()
          ? Optional.of(new FixedRate(settings(CLIENTS_AT_A_RATE), OptionalDouble.empty(), true))
          : Optional.empty();
    }
    load.allowing("clients", "rate", "limit", "arrivals", "mix", "duration");
    ConfigNode rate = load.get("rate");
    boolean highest = rate.value().asText().equals("highest");
    if (rate.isPresent() && !highest && !rate.value().isNumber()) {
      throw rate.expected("calls a second, or highest");
    }
    Duration block = load.get("duration").or(Durations.DEFAULT_LOAD_BLOCK, ConfigNode::duration);
    double calls = rate.value().isNumber() ? rate.positive() * block.toMillis() / 1000 : 1;
    if (block.toMillis() == 0 || calls < 1 || calls > MAX_CALLS_IN_A_BLOCK) {
      throw load.mistake("'rate' and 'duration' must give a round from 1 to 10,000,000 calls");
    }
    if (highest) {
      LoadWorkload.Settings settings = settings(CLIENTS_AT_THE_HIGHEST_RATE);
      return Optional.of(new HighestRate(settings, limit(load.get("limit")), poisson()));
    }
    load.refusing(
        "goes only with 'rate: highest'. To hold a given rate to a limit, use 'expect'", "limit");
    if (rate.isPresent()) {
      LoadWorkload.Settings settings = settings(CLIENTS_AT_A_RATE);
      return Optional.of(new FixedRate(settings, OptionalDouble.of(rate.positive()), poisson()));
    }
    load.refusing("goes only with 'rate'", "arrivals");
    return Optional.of(new ClosedLoop(settings(1)));
  }

  private boolean hasWrites() {
    return variants.stream().anyMatch(variant -> !variant.writes().isEmpty());
  }

  private boolean poisson() {
    return load.get("arrivals")
        .or("fixed", kind -> kind.oneOf("arrivals", List.of("fixed", "poisson")))
        .equals("poisson");
  }

  private LoadWorkload.Settings settings(int usualClients) {
    Map<String, Double> weights = new LinkedHashMap<>();
    for (Request request : requests) {
      checkFit(request);
      weights.put(request.name(), requireNonNullElse(request.weight(), 1.0));
    }
    for (ConfigNode weight : load.get("mix").entries()) {
      weights.put(weight.known("request", weight.key(), weights.keySet()), weight.positive());
    }
    return new LoadWorkload.Settings(
        load.get("clients").wholeOr(usualClients, 1, 1024), weights, hasWrites());
  }

  private static LatencyLimit limit(ConfigNode limit) {
    Map<String, Long> nanos = new LinkedHashMap<>();
    limit.allowing(LatencyLimit.NAMES);
    for (ConfigNode entry : limit.someEntries("the latency to keep, such as {p99: 100ms}")) {
      if (entry.duration().isZero()) {
        throw entry.expected("a time above 0");
      }
      nanos.put(entry.key(), entry.duration().toNanos());
    }
    return new LatencyLimit(nanos);
  }

  private void checkFit(Request request) {
    String rule = request.place() + (load.isPresent() ? ": under load, " : ": with writes, ");
    if (request.name().equals(WorkloadRun.Mix.NAME)) {
      throw new ExperimentException(
          rule + "no request can be named '" + WorkloadRun.Mix.NAME + "'");
    }
    if (request.workload() instanceof Ingest) {
      throw new ExperimentException(
          rule + "a request cannot be an 'ingest'. Give it a file of its own");
    }
    for (Variant variant : variants) {
      Call call = request.calls().get(variant.name());
      if (call == null || variant.target().isForked(call)) {
        String need = "every variant sends every request to a cluster, with no join";
        String subject = "Request '" + request.name() + "' on variant '" + variant.name() + "'";
        throw new ExperimentException(rule + need + ". " + subject + " does not");
      }
    }
  }
}
