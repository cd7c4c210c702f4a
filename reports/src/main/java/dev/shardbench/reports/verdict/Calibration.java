package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.statistics.LogRatios;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The results of gates on variants whose true slowdown is known.
 *
 * @param rounds of a gate's first stage
 */
public record Calibration(int rounds, double margin, List<Gate> gates) {
  /** The recommended rounds catch a slowdown this often. */
  public static final double POWER = 0.95;

  /** One gate, by its last stage. {@code planted} is 0 for identical variants. */
  public record Gate(
      double planted,
      boolean failed,
      boolean secondStage,
      double ratio,
      double deviation,
      double seconds) {
    public static Gate of(double planted, GateCheck check, boolean secondStage, double seconds) {
      Comparison comparison = requireNonNull(check.comparison());
      ComparisonSettings settings = comparison.outcome().settings();
      LogRatios ratios =
          LogRatios.of(
              Comparison.logRatios(comparison.variant(), comparison.baseline(), settings).values());
      double ratio = Math.exp(ratios.mean());
      return new Gate(planted, check.failed(), secondStage, ratio, ratios.deviation(), seconds);
    }
  }

  /**
   * The gates that had the same planted slowdown.
   *
   * @param low with {@code high}, the exact 95% interval of the share that fails
   * @param ratio the geometric mean of what the gates measured
   * @param roundsNeeded to catch it, if it is beyond the margin
   */
  public record Rate(
      double planted,
      int gates,
      int failed,
      double low,
      double high,
      int secondStages,
      double ratio,
      double meanSeconds,
      @Nullable Integer roundsNeeded) {}

  public List<Rate> rates() {
    return gates.stream()
        .collect(Collectors.groupingBy(Gate::planted, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(this::rate)
        .toList();
  }

  private Rate rate(List<Gate> same) {
    int all = same.size();
    int failed = (int) same.stream().filter(Gate::failed).count();
    double planted = same.get(0).planted();
    return new Rate(
        planted,
        all,
        failed,
        failed == 0
            ? 0
            : new BetaDistribution(failed, all - failed + 1).inverseCumulativeProbability(0.025),
        failed == all
            ? 1
            : new BetaDistribution(failed + 1, all - failed).inverseCumulativeProbability(0.975),
        (int) same.stream().filter(Gate::secondStage).count(),
        Math.exp(same.stream().mapToDouble(gate -> Math.log(gate.ratio())).average().orElseThrow()),
        same.stream().mapToDouble(Gate::seconds).average().orElseThrow(),
        roundsFor(planted).stream().boxed().findFirst().orElse(null));
  }

  /** The standard deviation of one round's ln(variant / baseline), pooled over all gates. */
  public double deviation() {
    return Math.sqrt(
        gates.stream().collect(Collectors.averagingDouble(gate -> Math.pow(gate.deviation(), 2))));
  }

  /** The fewest rounds with which a gate of one request would catch the slowdown at this noise. */
  public OptionalInt roundsFor(double slowdown) {
    // The second stage decides, and it has twice the rounds.
    return IntStream.rangeClosed(2, slowdown > margin ? 1000 : 0)
        .filter(
            first ->
                new LogRatios(2 * first, Math.log1p(slowdown), deviation())
                    .showsBeyond(margin, POWER))
        .findFirst();
  }
}
