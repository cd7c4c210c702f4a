package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.statistics.RatioEstimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.BetaDistribution;

/** The results of gates on variants whose true slowdown is known. */
public record Calibration(double margin, List<Gate> gates) {
  /**
   * The slowdown that a gate was given.
   *
   * @param share of the total time of one request; 0 for identical variants
   * @param fewValues whether a few parameter values bear all of it
   */
  public record Slowdown(double share, boolean fewValues) {}

  /**
   * One gate.
   *
   * @param result the worst among its requests
   * @param ratio as measured on the request with the slowdown
   * @param deviation of one round of that request
   */
  public record Gate(
      double planted,
      boolean fewValues,
      GateCheck.Result result,
      double ratio,
      double deviation,
      int loads,
      double seconds) {
    /** {@code checks} are those of one gate, whose comparisons all have an estimate. */
    public static Gate of(
        Slowdown planted, String request, List<GateCheck> checks, double seconds) {
      List<Comparison> comparisons =
          checks.stream().map(check -> requireNonNull(check.comparison())).toList();
      List<String> requests = comparisons.stream().map(Comparison::request).toList();
      RatioEstimate slowed = estimate(comparisons.get(requests.indexOf(request)));
      GateCheck.Result worst = Collections.min(checks.stream().map(GateCheck::result).toList());
      int builds =
          comparisons.stream()
              .mapToInt(each -> estimate(each).builds().count())
              .max()
              .orElseThrow();
      double ratio = Math.exp(slowed.logRatio());
      double deviation = slowed.rounds().spread();
      return new Gate(
          planted.share(), planted.fewValues(), worst, ratio, deviation, builds, seconds);
    }

    private static RatioEstimate estimate(Comparison comparison) {
      return requireNonNull(comparison.outcome().estimate());
    }
  }

  /**
   * The gates in which the same was planted.
   *
   * @param low with {@code high}, the exact 95% interval of the share that fails
   * @param loadedAgain how many needed more than one index build of each side
   * @param ratio the geometric mean of what the gates measured
   */
  public record Rate(
      double planted,
      boolean fewValues,
      int gates,
      int failed,
      int undecided,
      double low,
      double high,
      int loadedAgain,
      double ratio,
      double meanSeconds) {}

  public List<Rate> rates() {
    Map<Slowdown, List<Gate>> groups =
        new TreeMap<>(Comparator.comparing(Slowdown::fewValues).thenComparing(Slowdown::share));
    for (Gate gate : gates) {
      Slowdown planted = new Slowdown(gate.planted(), gate.fewValues());
      groups.computeIfAbsent(planted, any -> new ArrayList<>()).add(gate);
    }
    return groups.values().stream().map(Calibration::rate).toList();
  }

  private static Rate rate(List<Gate> same) {
    int all = same.size();
    int failed = count(same, gate -> gate.result() == GateCheck.Result.FAILED);
    return new Rate(
        same.get(0).planted(),
        same.get(0).fewValues(),
        all,
        failed,
        count(same, gate -> gate.result() == GateCheck.Result.UNDECIDED),
        failed == 0 ? 0 : betaQuantile(failed, all - failed + 1, 0.025),
        failed == all ? 1 : betaQuantile(failed + 1, all - failed, 0.975),
        count(same, gate -> gate.loads() > 1),
        Math.exp(same.stream().mapToDouble(gate -> Math.log(gate.ratio())).average().orElseThrow()),
        same.stream().mapToDouble(Gate::seconds).average().orElseThrow());
  }

  private static double betaQuantile(int alpha, int beta, double probability) {
    return new BetaDistribution(alpha, beta).inverseCumulativeProbability(probability);
  }

  private static int count(List<Gate> gates, Predicate<Gate> which) {
    return (int) gates.stream().filter(which).count();
  }

  /** The standard deviation of one round's ln(variant / baseline), pooled over all gates. */
  public double deviation() {
    return Math.sqrt(
        gates.stream().collect(Collectors.averagingDouble(gate -> Math.pow(gate.deviation(), 2))));
  }
}
