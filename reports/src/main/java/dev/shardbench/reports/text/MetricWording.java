package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.SideRounds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of metrics in reports. */
public final class MetricWording {
  private MetricWording() {}

  /** Why a side lacks some of the percentiles that tables show, if it does. */
  static Optional<String> missingPercentiles(ComparisonSide side) {
    List<String> missing =
        Stream.of(Metric.P95, Metric.P99)
            .filter(each -> side.value(each).isEmpty() && side.value(Metric.P50).isPresent())
            .filter(each -> side.requestRun().metrics().contains(Metric.P99))
            .map(each -> each.name() + " needs " + SideRounds.minCalls(each) + " calls")
            .toList();
    return missing.isEmpty() ? Optional.empty() : Optional.of(Wording.list(missing));
  }

  /** The request's metrics by label. In a closed loop, time and service time are one entry. */
  public static Map<String, Metric> byLabel(ComparisonSide side) {
    Map<String, Metric> metrics = new LinkedHashMap<>();
    side.requestRun()
        .metrics()
        .forEach(metric -> metrics.putIfAbsent(side.workload().label(metric), metric));
    return metrics;
  }

  /** The secondary verdicts on a comparison's sides, such as "CPU time 1.52× higher (…)". */
  public static String beside(JudgedExperiment experiment, Comparison main) {
    return experiment.beside(main).stream()
        .filter(each -> each.outcome().interval() != null)
        .map(MetricWording::secondary)
        .collect(Collectors.joining("; "));
  }

  private static String secondary(Comparison comparison) {
    ComparisonOutcome outcome = comparison.outcome();
    RatioInterval interval = requireNonNull(outcome.interval());
    String factor = Wording.factor(outcome);
    String ends = Wording.tooWide(interval) ? Wording.TOO_WIDE : Wording.ends(interval);
    String result =
        switch (outcome.verdict()) {
          case FASTER -> Wording.withRange(factor + " lower", outcome);
          case SLOWER -> Wording.withRange(factor + " higher", outcome);
          default -> outcome.word() + " (" + ends + ")";
        };
    return comparison.metric().label() + " " + result + ", " + Numbers.values(comparison);
  }

  /** The heading over the variants' values in a table of results. */
  public static String valueHeading(JudgedExperiment experiment) {
    boolean times =
        experiment.comparisons().stream()
            .map(Comparison::metric)
            .allMatch(
                each -> each.unit() == Metric.Unit.NANOSECONDS || each.equals(Metric.THROUGHPUT));
    return times ? "Time" : "Value";
  }
}
