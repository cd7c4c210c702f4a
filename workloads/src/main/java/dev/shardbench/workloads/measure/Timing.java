package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Metric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/**
 * The timed calls of one request on one variant in one round.
 *
 * @param nanos of the calls, in the traffic's own mix, which leaves out some of a rare stratum's:
 *     at a rate their latencies, and otherwise their service times
 * @param serviceNanos empty unless under load
 * @param values by metric name, with the mean time
 * @param phaseNanos the parts of a typical call
 * @param strata the mean time in each stratum of parameter values, if there are several
 */
public record Timing(
    long calls,
    Histogram nanos,
    Histogram serviceNanos,
    Map<String, Double> values,
    Map<String, Long> phaseNanos,
    List<Double> strata) {
  /** Of a round with no timed call. */
  public static Timing of(Map<String, Double> values) {
    return new Timing(0, newHistogram(), newHistogram(), values, Map.of(), List.of());
  }

  /** It takes room only for the times that it holds, since an experiment may have thousands. */
  public static Histogram newHistogram() {
    return new PackedHistogram(3);
  }

  /** With those of these values that it lacks. */
  public Timing with(Map<String, Double> more) {
    Map<String, Double> all = new HashMap<>(more);
    all.putAll(values);
    return withOnly(all);
  }

  Timing withOnly(Map<String, Double> others) {
    return new Timing(calls, nanos, serviceNanos, others, phaseNanos, strata);
  }

  public double meanNanos() {
    return values.getOrDefault(Metric.TIME.name(), Double.NaN);
  }
}
