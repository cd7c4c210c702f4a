package dev.shardbench.workloads.worker;

import java.time.Duration;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One round's result for one variant and request.
 *
 * @param allocatedBytes per call
 * @param phaseNanos the median of the round's last calls
 * @param histogram of each call's nanoseconds, encoded as in the run record
 */
public record Timing(
    double meanNanos,
    long calls,
    @Nullable Double allocatedBytes,
    Map<String, Long> phaseNanos,
    String histogram) {

  /** Holds up to an hour without growing, so that recording a call allocates nothing. */
  public static Histogram newHistogram() {
    Histogram histogram = new Histogram(Duration.ofHours(1).toNanos(), 3);
    histogram.setAutoResize(true);
    return histogram;
  }
}
