package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Timing;
import org.jspecify.annotations.Nullable;

/** Measures one metric over a block of timed calls. {@link Probes} lists them. */
public interface Probe {
  /** A measurement that has begun. */
  interface Reading {
    /** The block's value, or null if it has none. */
    @Nullable Double stop(Timing timing);
  }

  Metric metric();

  /** Is called just before the driver's calls are timed. */
  Reading start(Driver driver);

  /** A metric that the timed calls themselves give. */
  record OfCalls(Metric metric, Reading reading) implements Probe {
    @Override
    public Reading start(Driver driver) {
      return reading;
    }
  }
}
