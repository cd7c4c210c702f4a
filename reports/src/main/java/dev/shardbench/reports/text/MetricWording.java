package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names of metrics in reports. */
public final class MetricWording {
  private MetricWording() {}

  /** Such as "CPU time". Under load, a time says whether it is a latency or a service time. */
  public static String label(ComparisonSide side, Metric metric) {
    String time = side.atFixedRate() ? " latency" : " service time";
    if (side.experiment().traffic() != null && metric.is(Metric.TIME)) {
      return "mean" + time;
    }
    return metric.is(Metric.P95) ? metric.label() + time : metric.label();
  }

  /** The request's metrics by label. In a closed loop, time and service time are one entry. */
  public static Map<String, Metric> byLabel(ComparisonSide side) {
    Map<String, Metric> metrics = new LinkedHashMap<>();
    side.requestRun().metrics().forEach(metric -> metrics.putIfAbsent(label(side, metric), metric));
    return metrics;
  }

  /** The heading over the variants' values in a table of results. */
  public static String valueHeading(JudgedExperiment experiment) {
    boolean times =
        experiment.comparisons().stream()
            .map(Comparison::metric)
            .allMatch(each -> each.unit() == Metric.Unit.NANOSECONDS || each.is(Metric.THROUGHPUT));
    return times ? "Time" : "Value";
  }
}
