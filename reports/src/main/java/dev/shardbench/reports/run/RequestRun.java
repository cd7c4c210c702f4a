package dev.shardbench.reports.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request, with a measurement for each variant that ran it.
 *
 * @param margin replaces the experiment's
 * @param weight its part of the traffic; null counts as 1
 * @param emptyInLog null unless it comes from a log
 * @param metrics those that exist for it, with time first
 * @param checkedValues null if it has no parameters
 */
public record RequestRun(
    String name,
    WorkloadRun workload,
    @Nullable Double margin,
    @Nullable Double weight,
    @Nullable EmptyInLog emptyInLog,
    List<Metric> metrics,
    @Nullable CheckedValues checkedValues,
    List<Measurement> measurements) {
  public RequestRun {
    if (metrics.isEmpty()
        || !metrics.get(0).equals(Metric.TIME)
        || metrics.stream().map(Metric::name).distinct().count() < metrics.size()) {
      throw new IllegalArgumentException("the metrics must start with time, and name none twice");
    }
    if (weight != null && !(weight > 0 && Double.isFinite(weight))) {
      throw new IllegalArgumentException("the weight must be above 0, not " + weight);
    }
    int strata = checkedValues == null ? 0 : checkedValues.strata().size();
    if (measurements.stream()
        .flatMap(each -> each.samples().stream())
        .anyMatch(sample -> sample.calls() > 0 && sample.strata().size() != strata)) {
      throw new IllegalArgumentException(
          "a sample must have a time for each of the " + strata + " strata");
    }
    metrics = List.copyOf(metrics);
    measurements = List.copyOf(measurements);
  }

  public RequestRun with(List<Measurement> others) {
    return new RequestRun(
        name, workload, margin, weight, emptyInLog, metrics, checkedValues, others);
  }

  /** Whether it finds so much less than in its log that its times and answers are no evidence. */
  public boolean isTooEmpty(Measurement measurement) {
    return emptyInLog != null
        && measurement.problem() == null
        && emptyInLog.rulesOut(measurement.emptyShare());
  }

  /** Its weight, or 1 if it was given none. */
  public double weightOrOne() {
    return weight == null ? 1 : weight;
  }

  public Optional<Measurement> measurement(String variant) {
    return measurements.stream().filter(each -> each.variant().equals(variant)).findFirst();
  }
}
