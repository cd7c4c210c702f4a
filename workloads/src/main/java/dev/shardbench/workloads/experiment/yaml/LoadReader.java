package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.load.ClosedLoop;
import dev.shardbench.workloads.measure.load.ErrorLimit;
import dev.shardbench.workloads.measure.load.FixedRate;
import dev.shardbench.workloads.measure.load.HighestRate;
import dev.shardbench.workloads.measure.load.LoadWorkload;
import dev.shardbench.workloads.measure.load.LoggedTimes;
import dev.shardbench.workloads.measure.load.Pacing;
import dev.shardbench.workloads.measure.rounds.Ingest;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Reads {@code load}, which {@code writes} and {@code events} imply. */
record LoadReader(ConfigNode load, Collection<Variant> variants, Collection<Request> requests) {
  /** Enough that a call seldom waits for a free client before the server itself is full. */
  private static final int CLIENTS_AT_A_RATE = 16;

  private static final double MAX_CALLS_IN_A_BLOCK = 1_000_000_000;
  private static final int MAX_CLIENTS = 4096;

  /** About what a node needs to start and to recover a small index. */
  private static final Duration AFTER_EVENTS = Duration.ofSeconds(20);

  /** A longer log is replayed in parts. */
  private static final Duration MAX_USUAL_LOGGED_BLOCK = Duration.ofSeconds(20);

  /** A block of the search uses only as many as its rate needs. A log's bursts get as many. */
  private static final int CLIENTS_AT_THE_HIGHEST_RATE = 256;

  /** That of all the requests. {@code block} is null where the run chooses it. */
  record Read(LoadWorkload workload, @Nullable Duration block, boolean countsErrors) {}

  /** Empty for an experiment with none of the three. */
  Optional<Read> read() {
    if (!load.isPresent() && !hasWrites() && lastEvent().isEmpty()) {
      return Optional.empty();
    }
    load.allowing(
        "clients",
        "rate",
        "limit",
        "arrivals",
        "speed",
        "times",
        "mix",
        "duration",
        "errors",
        "events");
    Duration given = load.get("duration").orNull(ConfigNode::duration);
    if (given != null && lastEvent().filter(last -> last.compareTo(given) >= 0).isPresent()) {
      throw load.get("duration").mistake("'duration' must last beyond the last of the 'events'");
    }
    Optional<Duration> block =
        Optional.ofNullable(given).or(() -> lastEvent().map(AFTER_EVENTS::plus));
    String arrivals =
        load.get("arrivals")
            .or("fixed", kind -> kind.oneOf("arrivals", List.of("fixed", "poisson", "logged")));
    if (arrivals.equals("logged")) {
      return Optional.of(logged(block));
    }
    load.refusing("goes only with 'arrivals: logged'", "speed", "times");
    LoadWorkload workload =
        load.isPresent()
            ? workload(
                arrivals.equals("poisson") ? Pacing.Steady.POISSON : Pacing.Steady.EVEN,
                block.orElse(Durations.DEFAULT_LOAD_BLOCK),
                Map.of())
            // Even arrivals would keep step with the bulks.
            : new FixedRate(
                settings(CLIENTS_AT_A_RATE, Map.of()),
                OptionalDouble.empty(),
                Pacing.Steady.POISSON);
    return Optional.of(new Read(workload, block.orElse(null), errors().counts()));
  }

  private Read logged(Optional<Duration> block) {
    load.refusing("does not go with 'arrivals: logged', which has the log's own", "mix");
    Map<String, List<Long>> millis = LoggedTimesReader.read(load, requests);
    Map<String, Double> counts = new HashMap<>();
    millis.forEach((request, own) -> counts.put(request, (double) own.size()));
    LoggedTimes times = new LoggedTimes(millis);
    if (load.get("rate").value().asText().equals("highest")) {
      load.refusing("is what 'rate: highest' searches for", "speed");
      return new Read(
          workload(times, block.orElse(Durations.DEFAULT_LOAD_BLOCK), counts),
          block.orElse(null),
          errors().counts());
    }
    load.refusing(
        "does not go with 'arrivals: logged'. Give 'speed', or 'rate: highest'", "rate", "limit");
    double rate = times.loggedRate() * load.get("speed").or(1.0, ConfigNode::positive);
    Duration usual =
        Collections.max(
            List.of(
                Durations.DEFAULT_LOAD_BLOCK,
                Collections.min(List.of(times.length(rate), MAX_USUAL_LOGGED_BLOCK))));
    if (block.orElse(usual).toMillis() == 0) {
      throw load.get("duration").expected("a time of 1ms or more");
    }
    return new Read(
        new FixedRate(
            settings(CLIENTS_AT_THE_HIGHEST_RATE, counts), OptionalDouble.of(rate), times),
        block.orElse(usual),
        errors().counts());
  }

  private LoadWorkload workload(Pacing pacing, Duration block, Map<String, Double> logged) {
    ConfigNode rate = load.get("rate");
    boolean highest = rate.value().asText().equals("highest");
    if (rate.isPresent() && !highest && !rate.value().isNumber()) {
      throw rate.expected("calls a second, or highest");
    }

    double calls = rate.value().isNumber() ? rate.positive() * block.toMillis() / 1000 : 1;
    if (block.toMillis() == 0 || calls < 1 || calls > MAX_CALLS_IN_A_BLOCK) {
      throw load.mistake("'rate' and 'duration' must give a round from 1 to 1,000,000,000 calls");
    }
    if (highest) {
      if (lastEvent().isPresent()) {
        throw rate.mistake(
            "'events' do not go with 'rate: highest', whose search needs many short blocks. Give a rate");
      }
      return new HighestRate(
          settings(CLIENTS_AT_THE_HIGHEST_RATE, logged), limit(load.get("limit")), pacing);
    }
    load.refusing(
        "goes only with 'rate: highest'. To hold a given rate to a limit, use 'expect'", "limit");
    if (rate.isPresent()) {
      return new FixedRate(
          settings(CLIENTS_AT_A_RATE, logged), OptionalDouble.of(rate.positive()), pacing);
    }
    load.refusing("goes only with 'rate'", "arrivals");
    return new ClosedLoop(settings(1, logged));
  }

  private boolean hasWrites() {
    return variants.stream().anyMatch(variant -> !variant.writes().isEmpty());
  }

  private Optional<Duration> lastEvent() {
    return variants.stream()
        .flatMap(each -> each.target().events().stream())
        .map(event -> Duration.ofMillis(event.atMillis()))
        .max(Comparator.naturalOrder());
  }

  private ErrorLimit errors() {
    ConfigNode errors = load.get("errors").allowing("at_most");
    return errors.isPresent()
        ? new ErrorLimit(errors.get("at_most").share())
        : lastEvent().isPresent() ? ErrorLimit.ANY : ErrorLimit.NONE;
  }

  /** {@code logged} has the weights that a log's times give. */
  private LoadWorkload.Settings settings(int usualClients, Map<String, Double> logged) {
    Map<String, Double> weights = new LinkedHashMap<>();
    for (Request request : requests) {
      checkFit(request);
      weights.put(
          request.name(),
          logged.getOrDefault(request.name(), requireNonNullElse(request.weight(), 1.0)));
    }
    for (ConfigNode weight : load.get("mix").entries()) {
      weights.put(weight.known("request", weight.key(), weights.keySet()), weight.positive());
    }
    return new LoadWorkload.Settings(
        load.get("clients").wholeOr(usualClients, 1, MAX_CLIENTS), weights, hasWrites(), errors());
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
    String rule =
        request.place() + (load.isPresent() || !hasWrites() ? ": under load, " : ": with writes, ");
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
