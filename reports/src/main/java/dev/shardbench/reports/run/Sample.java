package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one round measured of one request on one variant.
 *
 * @param stage higher in a gate's second stage; a verdict uses only the highest
 * @param launch numbers the start of the servers
 * @param load numbers the loading of the data
 * @param round pairs this with the other variants' samples; unique within a stage
 * @param values by metric name; a metric that was not measured is absent
 */
public record Sample(
    int stage,
    int launch,
    int load,
    int round,
    long calls,
    Map<String, Double> values,
    Saturation saturation) {
  public Sample {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  /** NaN if the metric was not measured. */
  public double value(Metric metric) {
    return values.getOrDefault(metric.name(), Double.NaN);
  }
}
