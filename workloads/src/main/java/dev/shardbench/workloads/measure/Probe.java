package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.targets.Timing;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Measures one metric over a block of timed calls. {@link Probes} lists them. */
public interface Probe {
  /** A measurement that has begun. */
  interface Reading {
    /** The block's value, or null if it has none. */
    @Nullable Double stop(Timing timing);
  }

  Metric metric();

  /** Is called just before the case's calls are timed. */
  Reading start(BenchmarkCase benchmark);

  /** A metric that the timed calls themselves give. */
  record OfCalls(Metric metric, Reading reading) implements Probe {
    /** One that a client or a schedule reports, or that the reports take from the histograms. */
    OfCalls(Metric metric) {
      this(metric, timing -> timing.values().get(metric.name()));
    }

    @Override
    public Reading start(BenchmarkCase benchmark) {
      return reading;
    }
  }

  /** The processor time for a call, in a block that one variant has to itself. */
  record Cpu(Metric metric) implements Probe {
    @Override
    public Reading start(BenchmarkCase benchmark) {
      OptionalLong before = benchmark.cpuNanos();
      return timing -> {
        OptionalLong after = benchmark.cpuNanos();
        return before.isPresent() && after.isPresent()
            ? (double) (after.getAsLong() - before.getAsLong()) / timing.calls()
            : null;
      };
    }
  }
}
