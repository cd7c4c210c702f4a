package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one round measured of one request on one variant.
 *
 * @param stage 1, or 2 in the second stage of a gate in format 1; a verdict uses only the highest
 * @param launch numbers the start of the servers and forks
 * @param load numbers the loading of the data
 * @param round pairs this with the other variants' samples; unique within a stage
 * @param values by metric name; a metric that was not measured is absent
 * @param strata the mean time in each of the {@link ValueSweep#strata}
 * @param histogram the round's part of {@link Measurement#histogram}, to two digits
 */
public record Sample(
    int stage,
    int launch,
    int load,
    int round,
    long calls,
    Map<String, Double> values,
    List<Double> strata,
    Saturation saturation,
    @Nullable String histogram) {
  public Sample {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
    strata = List.copyOf(strata);
  }

  public Sample(
      int stage,
      int launch,
      int load,
      int round,
      long calls,
      Map<String, Double> values,
      List<Double> strata,
      Saturation saturation) {
    this(stage, launch, load, round, calls, values, strata, saturation, null);
  }

  /** NaN if the metric was not measured. */
  public double value(Metric metric) {
    return values.getOrDefault(metric.name(), Double.NaN);
  }

  public Sample with(Metric metric, double value) {
    Map<String, Double> more = new TreeMap<>(values);
    more.put(metric.name(), value);
    return new Sample(stage, launch, load, round, calls, more, strata, saturation, histogram);
  }
}
