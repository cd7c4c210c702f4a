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
public record Overall(
    ExperimentRun experiment,
    VariantRun variant,
    VariantRun baseline,
    int requests,
    Outcome outcome) {
  private static final int FEWEST_REQUESTS = 3;

  /**
   * The overall verdicts of one experiment or sweep point. Refused and empty requests and a mix are
   * left out.
   */
  static List<Overall> of(List<Comparison> comparisons) {
    return comparisons.stream()
        .filter(comparison -> comparison.verdict() != Verdict.REFUSED)
        .filter(comparison -> comparison.verdict() != Verdict.EMPTY)
        .filter(comparison -> comparison.metric().is(Metric.TIME) && !comparison.variant().isMix())
        .collect(Collectors.groupingBy(Comparison::pair, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(requests -> requests.size() >= FEWEST_REQUESTS)
        .map(requests -> new Overall(requests.get(0), requests.size(), outcome(requests)))
        .toList();
  }

  private Overall(Comparison first, int requests, Outcome outcome) {
    this(first.experiment(), first.variant().setup(), first.baseline().setup(), requests, outcome);
  }

  /** Requests of one round share its noise, so their mean in that round is one sample. */
  private static Outcome outcome(List<Comparison> requests) {
    Comparison worst =
        Collections.min(requests, Comparator.comparing(Comparison::outcome, Outcome.WORST_FIRST));
    Basis basis = worst.outcome().basis();
    if (!worst.verdict().trustsTimes()) {
      return Outcome.without(
          worst.verdict(), worst.request() + " is " + worst.verdict().word(), basis);
    }
    Map<Integer, List<Double>> bySample = new TreeMap<>();
    for (Comparison request : requests) {
      Comparison.logRatios(request.variant(), request.baseline(), basis)
          .forEach((key, log) -> bySample.computeIfAbsent(key, k -> new ArrayList<>()).add(log));
    }
    List<Double> samples =
        bySample.values().stream()
            .filter(logs -> logs.size() == requests.size())
            .map(logs -> logs.stream().mapToDouble(Double::doubleValue).sum() / logs.size())
            .toList();
    return Outcome.of(samples, basis);
  }
}
