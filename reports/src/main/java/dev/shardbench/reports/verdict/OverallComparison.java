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
    Map<List<String>, List<Comparison>> byPair = new LinkedHashMap<>();
    for (Comparison each : comparisons) {
      if (each.isSearchTime()
          && each.verdict() != Verdict.REFUSED
          && each.verdict() != Verdict.EMPTY
          && !each.isTooEmpty()) {
        byPair.computeIfAbsent(each.pair(), any -> new ArrayList<>()).add(each);
      }
    }
    List<OverallComparison> all = new ArrayList<>();
    for (List<Comparison> requests : byPair.values()) {
      ExperimentRun point = requests.get(0).experiment();
      VariantRun variant = requests.get(0).variant().variantRun();
      VariantRun baseline = requests.get(0).baseline().variantRun();
      if (requests.size() >= (point.hasWeights() ? 2 : MIN_REQUESTS)) {
        all.add(
            new OverallComparison(point, variant, baseline, requests.size(), outcome(requests)));
      }
    }
    return all;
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
    RatioInterval total =
        weighted ? TimeChange.total(requests) : RatioInterval.around(logRatio, halfWidth);
    return ComparisonOutcome.of(total, rounds, settings);
  }

  /** Requests of one round share its noise, so their mean in that round is one sample. */
  private static List<RatioEstimate.Round> sharedRounds(List<Comparison> requests) {
    Map<Integer, List<RatioEstimate.Round>> bySample = new TreeMap<>();
    for (Comparison request : requests) {
      Map<Integer, RatioEstimate.Round> logs = request.rounds().logRatios();
      logs.forEach((key, log) -> bySample.computeIfAbsent(key, any -> new ArrayList<>()).add(log));
    }
    List<RatioEstimate.Round> shared = new ArrayList<>();
    for (List<RatioEstimate.Round> logs : bySample.values()) {
      if (logs.size() == requests.size()) {
        double mean = logs.stream().mapToDouble(RatioEstimate.Round::logRatio).sum() / logs.size();
        shared.add(new RatioEstimate.Round(logs.get(0).build(), logs.get(0).launch(), mean));
      }
    }
    return shared;
  }
}
