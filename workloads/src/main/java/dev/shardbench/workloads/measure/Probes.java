package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.targets.Timing;
import dev.shardbench.workloads.targets.WriteMetrics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registry of metrics: those that each kind of sample has, with the mean time first. */
public record Probes(List<Probe> all) {
  private static final Probes ROUNDS =
      of(Metric.TIME, Metric.P99, Metric.CPU, Metric.COLLECTIONS, Metric.ALLOCATION);

  private static final Probes INGEST =
      of(
          Metric.TIME_UNTIL_SETTLED,
          WriteMetrics.CPU_FOR_A_DOCUMENT,
          Metric.DISK,
          WriteMetrics.ACKNOWLEDGED,
          WriteMetrics.MERGES,
          WriteMetrics.REFRESHES,
          WriteMetrics.DRIVER_CPU);

  private static Probes of(Metric time, Metric... others) {
    return new Probes(
        Stream.concat(
                Stream.of(new Probe.OfCalls(time, Timing::meanNanos)),
                Stream.of(others).<Probe>map(Probe.OfCalls::new))
            .toList());
  }

  /** One request's throughput follows from its weight, so only that of the mix gets a verdict. */
  public static Probes ofRequest(@Nullable TrafficPlan traffic, boolean ingest) {
    return traffic != null ? underTraffic(traffic, Metric.Use.SHOWN) : ingest ? INGEST : ROUNDS;
  }

  /** All of a variant's calls under traffic, and what the server did meanwhile. */
  public static Probes ofMix(TrafficPlan traffic, boolean writes) {
    List<Probe> all = new ArrayList<>(underTraffic(traffic, Metric.Use.GATED).all());
    if (traffic.limit() != null) {
      all.add(1, new Probe.OfCalls(Metric.HIGHEST_RATE));
    }
    all.add(
        new Probe.Cpu(writes ? Metric.CPU.withLabel("CPU time (writes included)") : Metric.CPU));
    Stream.of(
            WriteMetrics.WRITE_RATE,
            WriteMetrics.VISIBILITY,
            WriteMetrics.MERGES.withLabel("time in merges each second"),
            WriteMetrics.REFRESHES.withLabel("time in refreshes each second"))
        .map(Probe.OfCalls::new)
        .forEach(all::add);
    return new Probes(all);
  }

  /**
   * At their highest rates the variants bear different traffic, so their latencies do not compare.
   */
  private static Probes underTraffic(TrafficPlan traffic, Metric.Use throughput) {
    UnaryOperator<Metric> used =
        metric -> traffic.limit() == null ? metric : metric.withUse(Metric.Use.SHOWN);
    return new Probes(
        List.of(
            new Probe.OfCalls(used.apply(Metric.TIME), Timing::meanNanos),
            new Probe.OfCalls(used.apply(Metric.P95)),
            new Probe.OfCalls(used.apply(Metric.P99)),
            new Probe.OfCalls(
                used.apply(Metric.THROUGHPUT.withUse(throughput)),
                timing -> timing.calls() * 1e9 / timing.elapsedNanos()),
            new Probe.OfCalls(
                Metric.SERVICE_TIME, timing -> requireNonNull(timing.serviceNanos()).getMean())));
  }

  public List<Metric> metrics() {
    return all.stream().map(Probe::metric).toList();
  }

  /** Starts every probe. The function stops them, and gives their values by name. */
  Function<Timing, Map<String, Double>> start(BenchmarkCase benchmark) {
    List<Probe.Reading> readings = all.stream().map(probe -> probe.start(benchmark)).toList();
    return timing -> {
      Map<String, Double> values = new LinkedHashMap<>();
      for (int i = 0; i < all.size(); i++) {
        Double value = readings.get(i).stop(timing);
        if (value != null) {
          values.put(all.get(i).metric().name(), value);
        }
      }
      return values;
    };
  }
}
