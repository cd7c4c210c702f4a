package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each side one value of each metric, such that the values give the ratios. A ratio comes
 * from the rounds that its two sides share, and other variants may have had others. So a baseline
 * keeps its own mean, and a variant's value is that times their ratio.
 */
final class AlignedValues {
  private static final Comparator<Comparison> NARROWEST_FIRST =
      Comparator.comparingDouble(each -> requireNonNull(each.outcome().interval()).halfWidth());

  private final Map<CaseName, ComparisonSide> sides = new LinkedHashMap<>();
  private final boolean movesRatios;

  /** For the sides and comparisons of one point. */
  AlignedValues(List<ComparisonSide> own, List<Comparison> comparisons, JudgingRules rules) {
    movesRatios = !rules.has(JudgingRules.EarlierRule.RATIOS_STAND_ALONE);
    own.forEach(side -> sides.put(side.caseName(), side));
    Map<List<?>, List<Comparison>> groups = new HashMap<>();
    for (Comparison each : comparisons) {
      if (hasBothValues(each) && each.metric().percent().isEmpty()) {
        List<?> key = List.of(each.request(), each.metric());
        groups.computeIfAbsent(key, any -> new ArrayList<>()).add(each);
      }
    }
    groups.values().forEach(this::align);
  }

  private static boolean hasBothValues(Comparison each) {
    return each.outcome().interval() != null
        && each.sides().stream().allMatch(side -> side.value(each.metric()).isPresent());
  }

  /**
   * Reaches each side of one request and metric through the narrowest intervals that lead to it.
   */
  private void align(List<Comparison> open) {
    Set<String> reached = new HashSet<>();
    while (!open.isEmpty()) {
      Comparison next =
          open.stream()
              .filter(each -> each.pair().stream().anyMatch(reached::contains))
              .min(NARROWEST_FIRST)
              .orElse(open.get(0));
      double ratio = next.outcome().ofMetric().orElseThrow().ratio();
      boolean toBaseline = reached.contains(next.variant().name());
      ComparisonSide to = current(toBaseline ? next.baseline() : next.variant());
      double from = value(toBaseline ? next.variant() : next.baseline(), next);
      Map<String, Double> values = new HashMap<>(to.values());
      values.put(next.metric().name(), toBaseline ? from / ratio : from * ratio);
      sides.put(to.caseName(), to.with(values));
      reached.addAll(next.pair());
      open.removeIf(each -> reached.containsAll(each.pair()));
    }
  }

  private ComparisonSide current(ComparisonSide side) {
    return requireNonNull(sides.get(side.caseName()));
  }

  private double value(ComparisonSide side, Comparison in) {
    return current(side).value(in.metric()).orElseThrow();
  }

  List<ComparisonSide> sides() {
    return List.copyOf(sides.values());
  }

  /**
   * With these values. That moves the ratio of a percentile, and one between sides that other
   * ratios link already.
   */
  Comparison apply(Comparison each) {
    ComparisonOutcome outcome = each.outcome();
    if (movesRatios && hasBothValues(each)) {
      double ratio = value(each.variant(), each) / value(each.baseline(), each);
      outcome = outcome.movedTo(each.metric().unit() == Metric.Unit.PER_SECOND ? 1 / ratio : ratio);
    }
    return new Comparison(current(each.variant()), current(each.baseline()), outcome);
  }
}
