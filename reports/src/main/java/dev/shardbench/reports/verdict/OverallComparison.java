package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.VariantRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A variant against a baseline on the geometric mean of three or more requests. */
public record OverallComparison(
    ExperimentRun experiment,
    VariantRun variant,
    VariantRun baseline,
    int requests,
    ComparisonOutcome outcome) {
  private static final int MIN_REQUESTS = 3;

  /**
   * The overall verdicts of one experiment or sweep point. Refused and empty requests and a mix are
   * left out.
   */
  static List<OverallComparison> of(List<Comparison> comparisons) {
    return comparisons.stream()
        .filter(comparison -> comparison.verdict() != Verdict.REFUSED)
        .filter(comparison -> comparison.verdict() != Verdict.EMPTY)
        .filter(comparison -> comparison.metric().is(Metric.TIME) && !comparison.variant().isMix())
        .collect(Collectors.groupingBy(Comparison::pair, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(requests -> requests.size() >= MIN_REQUESTS)
        .map(requests -> new OverallComparison(requests.get(0), requests.size(), outcome(requests)))
        .toList();
  }

  private OverallComparison(Comparison first, int requests, ComparisonOutcome outcome) {
    this(
        first.experiment(),
        first.variant().variantRun(),
        first.baseline().variantRun(),
        requests,
        outcome);
  }

  /** Requests of one round share its noise, so their mean in that round is one sample. */
  private static ComparisonOutcome outcome(List<Comparison> requests) {
    Comparison worst =
        Collections.min(
            requests, Comparator.comparing(Comparison::outcome, ComparisonOutcome.WORST_FIRST));
    ComparisonSettings settings = worst.outcome().settings();
    if (!worst.verdict().hasValidTimes()) {
      return ComparisonOutcome.without(
          worst.verdict(), worst.request() + " is " + worst.verdict().word(), settings);
    }
    Map<Integer, List<Double>> bySample = new TreeMap<>();
    for (Comparison request : requests) {
      Comparison.logRatios(request.variant(), request.baseline(), settings)
          .forEach((key, log) -> bySample.computeIfAbsent(key, k -> new ArrayList<>()).add(log));
    }
    List<Double> samples =
        bySample.values().stream()
            .filter(logs -> logs.size() == requests.size())
            .map(logs -> logs.stream().mapToDouble(Double::doubleValue).sum() / logs.size())
            .toList();
    return ComparisonOutcome.of(samples, settings);
  }
}
