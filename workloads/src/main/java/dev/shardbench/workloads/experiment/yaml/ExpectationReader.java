package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.rounds.Ingest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an entry of {@code expect}. */
record ExpectationReader(
    Map<String, Variant> variants,
    Map<String, Request> requests,
    Optional<WorkloadRun> mix,
    boolean countsErrors) {
  /** The keys that limit a variant's own value. */
  private static final Map<String, Metric> METRICS =
      new TreeMap<>(
          Map.of(
              "mean", Metric.TIME.withLabel("mean"),
              "p50", Metric.P50,
              "p95", Metric.P95,
              "p99", Metric.P99,
              "cpu", Metric.CPU,
              "disk", Metric.DISK,
              "error_rate", Metric.ERROR_RATE,
              "highest_rate", Metric.HIGHEST_RATE));

  private static final List<String> KINDS =
      Stream.concat(Stream.of("counter", "time_ratio", "may_be_refused"), METRICS.keySet().stream())
          .toList();

  /** An entry with several percentiles gives several. */
  List<Expectation> read(ConfigNode entry) {
    Stream<String> keys = Stream.of("request", "variant", "baseline", "at_least", "at_most");
    entry.allowing(Stream.concat(keys, KINDS.stream()).toList());
    List<ConfigNode> given = KINDS.stream().map(entry::get).filter(ConfigNode::isPresent).toList();
    boolean limits =
        !given.isEmpty() && given.stream().allMatch(kind -> METRICS.containsKey(kind.key()));
    List<String> names = new ArrayList<>(requests.keySet());
    if (limits && mix.isPresent()) {
      names.add(WorkloadRun.Mix.NAME);
    }
    String request = entry.get("request").oneOf("request", names);
    String variant = entry.get("variant").oneOf("variant", variants.keySet());
    Set<String> running =
        requests.containsKey(request) ? requests.get(request).calls().keySet() : variants.keySet();
    if (!running.contains(variant)) {
      throw entry.mistake("variant '" + variant + "' does not run request '" + request + "'");
    }
    ConfigNode kind = limits ? given.get(0) : entry.exactlyOne(KINDS.toArray(String[]::new));
    if (!kind.key().equals("time_ratio")) {
      entry.refusing("goes only with 'time_ratio'", "baseline");
    }
    if (kind.key().equals("counter")) {
      String counter = kind.text();
      Double least = bound(entry, "at_least", ConfigNode::number);
      Double most = bound(entry, "at_most", ConfigNode::number);
      return List.of(new Expectation.Counter(request, variant, counter, least, most));
    }
    entry.refusing("goes with 'counter', or inside '" + kind.key() + "'", "at_least", "at_most");
    if (limits) {
      return given.stream().map(each -> limit(each, request, variant)).toList();
    }
    if (kind.key().equals("time_ratio")) {
      return List.of(timeRatio(entry, request, variant, running));
    }
    if (!kind.flag()) {
      throw kind.expected("true");
    }
    return List.of(new Expectation.MayBeRefused(request, variant));
  }

  private Expectation timeRatio(
      ConfigNode entry, String request, String variant, Set<String> running) {
    ConfigNode ratio = entry.get("time_ratio").allowing("at_least", "at_most");
    List<String> baselines =
        requireNonNull(variants.get(variant)).baselines().stream()
            .filter(running::contains)
            .toList();
    if (baselines.isEmpty()) {
      throw entry.mistake("variant '" + variant + "' has no baseline here, and so no time ratio");
    }
    if (searchesRate()) {
      throw ratio.mistake(
          "at their highest rates the variants bear different traffic, and so have no time ratio");
    }
    return new Expectation.TimeRatio(
        request,
        variant,
        entry.get("baseline").or(baselines.get(0), name -> name.oneOf("baseline", baselines)),
        bound(ratio, "at_least", ConfigNode::number),
        bound(ratio, "at_most", ConfigNode::number));
  }

  private Expectation limit(ConfigNode kind, String request, String variant) {
    Metric metric = requireNonNull(METRICS.get(kind.key()));
    Request own = requests.get(request);
    boolean ingest = own != null && own.workload() instanceof Ingest;
    if (metric.equals(Metric.DISK) ? !ingest : ingest && metric.percent().isPresent()) {
      throw kind.mistake(
          "'" + kind.key() + (ingest ? "' does not go" : "' goes only") + " with an 'ingest'");
    }
    if (metric.equals(Metric.ERROR_RATE) && !countsErrors) {
      throw kind.mistake(
          "'error_rate' goes only with 'load.errors' or 'events'. Without them, the first failed call ends the variant");
    }
    if (metric.equals(Metric.HIGHEST_RATE) && !searchesRate()) {
      throw kind.mistake("'highest_rate' goes only with 'load: {rate: highest}'");
    }
    if (searchesRate() && (metric.equals(Metric.TIME) || metric.percent().isPresent())) {
      throw kind.mistake(
          "with 'rate: highest', latency is held by 'load.limit'. Expect a 'highest_rate'");
    }
    boolean ofMix =
        mix.isPresent() && (metric.equals(Metric.HIGHEST_RATE) || metric.equals(Metric.CPU));
    if (ofMix && own != null && requests.size() > 1) {
      String advice = "Write 'request: " + WorkloadRun.Mix.NAME + "'";
      throw kind.mistake("under load, '" + kind.key() + "' is of all requests together. " + advice);
    }
    ToDoubleFunction<ConfigNode> reader =
        switch (metric.unit()) {
          case NANOSECONDS -> time -> (double) time.duration().toNanos();
          case BYTES -> size -> (double) size.bytes();
          case PER_SECOND -> ConfigNode::number;
          case SHARE -> ConfigNode::share;
        };
    kind.allowing("at_least", "at_most");
    String subject = ofMix ? WorkloadRun.Mix.NAME : request;
    return new Expectation.Limit(
        subject, variant, metric, bound(kind, "at_least", reader), bound(kind, "at_most", reader));
  }

  private boolean searchesRate() {
    return mix.filter(each -> each.decisiveMetric().equals(Metric.HIGHEST_RATE)).isPresent();
  }

  private static @Nullable Double bound(
      ConfigNode bounds, String key, ToDoubleFunction<ConfigNode> reader) {
    if (!bounds.get("at_least").isPresent() && !bounds.get("at_most").isPresent()) {
      throw bounds.mistake("this expectation needs 'at_least' or 'at_most'");
    }
    return bounds.get(key).orNull(reader::applyAsDouble);
  }
}
