package dev.shardbench.workloads.targets;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The timed calls of one request on one variant in one round.
 *
 * @param nanos of the calls, in the traffic's own mix, which leaves out some of a rare stratum's:
 *     at a fixed rate their latencies, and otherwise their service times
 * @param serviceNanos set under traffic
 * @param elapsedNanos from the first call's start to the last one's end; 0 unless under traffic
 * @param values what else was measured, by metric
 * @param phaseNanos the parts of a typical call
 * @param strata the mean time in each stratum of parameter values, if there are several
 */
public record Timing(
    long calls,
    double meanNanos,
    Histogram nanos,
    @Nullable Histogram serviceNanos,
    long elapsedNanos,
    Map<String, Double> values,
    Map<String, Long> phaseNanos,
    List<Double> strata) {
  /** Holds up to an hour without growing, so that recording a call allocates nothing. */
  public static Histogram newHistogram() {
    Histogram histogram = new Histogram(Duration.ofHours(1).toNanos(), 3);
    histogram.setAutoResize(true);
    return histogram;
  }
}
