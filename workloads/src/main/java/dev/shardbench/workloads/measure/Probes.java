package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Timing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The registry of metrics: those that each kind of sample has, with the mean time first. */
public record Probes(List<Probe> all) {
  private static final Probe TIME = new Probe.OfCalls(Metric.TIME, Timing::meanNanos);

  public static final Probes ROUNDS =
      new Probes(List.of(TIME, new Probe.OfCalls(Metric.ALLOCATION, Timing::allocatedBytes)));

  public static final Probes TRAFFIC = traffic(Metric.Use.SHOWN);

  /** One request's throughput follows from its weight, so only that of the mix gets a verdict. */
  public static final Probes MIX = traffic(Metric.Use.GATED);

  private static Probes traffic(Metric.Use throughput) {
    Metric rate = Metric.THROUGHPUT;
    return new Probes(
        List.of(
            TIME,
            new Probe.OfCalls(
                Metric.P95, timing -> (double) timing.nanos().getValueAtPercentile(95)),
            new Probe.OfCalls(
                new Metric(rate.name(), rate.label(), rate.unit(), throughput),
                timing -> timing.calls() * 1e9 / timing.elapsedNanos()),
            new Probe.OfCalls(
                Metric.SERVICE_TIME, timing -> requireNonNull(timing.serviceNanos()).getMean())));
  }

  public List<Metric> metrics() {
    return all.stream().map(Probe::metric).toList();
  }

  /** Starts every probe. The function stops them, and gives their values by name. */
  Function<Timing, Map<String, Double>> start(Driver driver) {
    List<Probe.Reading> readings = all.stream().map(probe -> probe.start(driver)).toList();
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
