package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.targets.Jvm;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The probes of one workload, with the mean time first. */
public record Probes(List<Probe> all) {
  public static final Probes NONE = new Probes(List.of());

  /** The registry of the metrics that every workload has, where they can be measured. */
  static final List<Probe> EVERY_WORKLOAD =
      List.of(
          new Probe.Counter(Metric.CPU, benchmark -> benchmark.sum(Jvm::cpuNanos)),
          new Probe.Counter(Metric.COLLECTIONS, benchmark -> benchmark.sum(Jvm::collectionNanos)),
          new Probe.Reported(Metric.ALLOCATION));

  /**
   * These metrics, and then the registered ones. One that is among both keeps its probe, and has
   * the label and use given here.
   */
  public static Probes of(List<Metric> own) {
    Map<Metric, Probe> probes = new LinkedHashMap<>();
    own.forEach(metric -> probes.putIfAbsent(metric, new Probe.Reported(metric)));
    for (Probe probe : EVERY_WORKLOAD) {
      probes.merge(
          probe.metric(), probe, (given, any) -> new Probe.Counter(given.metric(), probe::counter));
    }
    return new Probes(List.copyOf(probes.values()));
  }

  public List<Metric> metrics() {
    return all.stream().map(Probe::metric).toList();
  }

  /** The timing with these probes' values, where they have one, and no others. */
  public Timing read(Timing timing) {
    Map<String, Double> values = new HashMap<>();
    all.forEach(probe -> values.put(probe.metric().name(), probe.value(timing)));
    values.values().removeIf(value -> !Double.isFinite(value));
    return timing.withOnly(values);
  }

  /** Whether any has a counter that this case shows. */
  public boolean canCount(BenchmarkCase benchmark) {
    return all.stream().anyMatch(probe -> probe.counter(benchmark).isPresent());
  }

  /** Adds up what the counters grow by between each {@link #start} and {@link #stop}. */
  public final class Counters {
    private final BenchmarkCase benchmark;
    private final Map<String, Long> growth = new HashMap<>();
    private Map<String, Long> before = Map.of();

    public Counters(BenchmarkCase benchmark) {
      this.benchmark = benchmark;
    }

    public void start() {
      before = read();
    }

    public void stop() {
      Map<String, Long> after = read();
      before.forEach(
          (name, total) -> growth.merge(name, after.getOrDefault(name, total) - total, Long::sum));
    }

    private Map<String, Long> read() {
      Map<String, Long> totals = new HashMap<>();
      for (Probe probe : all) {
        probe.counter(benchmark).ifPresent(total -> totals.put(probe.metric().name(), total));
      }
      return totals;
    }

    /** By name. */
    public Map<String, Double> perCall(double calls) {
      return growth.entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue() / calls));
    }
  }
}
