package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Metric;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Measures one metric in each round. {@link Probes#EVERY_WORKLOAD} lists those that all workloads
 * have.
 */
public interface Probe {
  Metric metric();

  /**
   * A running total, such as a server's processor time, which is read before and after a variant's
   * calls while no other variant runs. Its growth for each call is then among the timing's values.
   */
  default OptionalLong counter(BenchmarkCase benchmark) {
    return OptionalLong.empty();
  }

  /** The round's value; NaN if it has none. */
  default double value(Timing timing) {
    return timing.values().getOrDefault(metric().name(), Double.NaN);
  }

  /** A metric that a driver or a schedule reports, or that the reports take from the histograms. */
  record Reported(Metric metric) implements Probe {}

  /** A metric that is a counter's growth for each call. */
  record Counter(Metric metric, Function<BenchmarkCase, OptionalLong> reader) implements Probe {
    @Override
    public OptionalLong counter(BenchmarkCase benchmark) {
      return reader.apply(benchmark);
    }
  }
}
