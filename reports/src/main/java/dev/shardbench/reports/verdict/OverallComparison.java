package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A variant against a baseline on the geometric mean of three or more requests or, if they have
 * weights, on the total time of two or more.
 */
public record OverallComparison(
    ExperimentRun experiment,
    VariantRun variant,
    VariantRun baseline,
    int requests,
    ComparisonOutcome outcome) {
  private static final int MIN_REQUESTS = 3;

  /**
   * The overall verdicts of one experiment or sweep point. Refused and empty requests, a mix and an
   * ingest are left out.
   */
  static List<OverallComparison> of(List<Comparison> comparisons) {
    return comparisons.stream()
        .filter(comparison -> comparison.verdict() != Verdict.REFUSED)
        .filter(comparison -> comparison.verdict() != Verdict.EMPTY)
        .filter(Comparison::isSearchTime)
        .collect(Collectors.groupingBy(Comparison::pair, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(
            requests ->
                requests.size() >= (requests.get(0).experiment().hasWeights() ? 2 : MIN_REQUESTS))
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

  private static ComparisonOutcome outcome(List<Comparison> requests) {
    Comparison worst =
        Collections.min(
            requests, Comparator.comparing(Comparison::outcome, ComparisonOutcome.WORST_FIRST));
    ComparisonSettings settings = worst.outcome().settings();
    if (!worst.verdict().hasValidTimes() && worst.outcome().interval() == null) {
      return ComparisonOutcome.without(
          worst.verdict(), worst.request() + " is " + worst.verdict().word(), settings);
    }
    boolean weighted = worst.experiment().hasWeights();
    if (!settings.watched() && !weighted) {
      return ComparisonOutcome.of(sharedRounds(requests), settings);
    }
    // The requests left the rounds one by one. Where all their intervals hold, so does their mean.
    double logRatio = 0;
    double halfWidth = 0;
    for (Comparison request : requests) {
      RatioInterval interval = request.outcome().interval();
      if (interval == null) {
        return ComparisonOutcome.without(
            request.verdict(), request.request() + " has no ratio", settings);
      }
      logRatio += request.outcome().logRatio() / requests.size();
      halfWidth += interval.halfWidth() / requests.size();
    }
    int rounds = requests.stream().mapToInt(each -> each.outcome().samples()).min().orElseThrow();
    return ComparisonOutcome.of(
        weighted
            ? TimeChange.total(
                requests.stream().flatMap(each -> TimeChange.of(each).stream()).toList())
            : RatioInterval.around(logRatio, halfWidth),
        rounds,
        settings);
  }

  /** Requests of one round share its noise, so their mean in that round is one sample. */
  private static List<RatioEstimate.Round> sharedRounds(List<Comparison> requests) {
    Map<Integer, List<RatioEstimate.Round>> bySample = new TreeMap<>();
    for (Comparison request : requests) {
      request
          .rounds()
          .logRatios()
          .forEach((key, log) -> bySample.computeIfAbsent(key, k -> new ArrayList<>()).add(log));
    }
    return bySample.values().stream()
        .filter(logs -> logs.size() == requests.size())
        .map(
            logs ->
                new RatioEstimate.Round(
                    logs.get(0).build(),
                    logs.get(0).launch(),
                    logs.stream().mapToDouble(RatioEstimate.Round::logRatio).sum() / logs.size()))
        .toList();
  }
}
