package dev.shardbench.workloads.advise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Picks, with 95% confidence, a layout within 5% of the best, by successive elimination. Each pass
 * times a fresh index build of every survivor, and those that are clearly behind the leader are
 * dropped.
 */
final class Elimination {
  private static final double ALPHA = 0.05;
  private static final double MARGIN = Math.log(1.05);

  /**
   * The spread of one build's time until the passes show it, and for how many builds that counts.
   */
  private static final double ASSUMED_SPREAD = 0.03;

  private static final int ASSUMED_BUILDS = 8;
  private static final double MIN_SPREAD = 0.015;

  /** By layout and pass, the logarithm of each round's time. */
  private final Map<String, List<double[]>> logs = new LinkedHashMap<>();

  private final Map<String, Double> behind = new HashMap<>();
  private final List<String> survivors;
  private double squares = ASSUMED_BUILDS * ASSUMED_SPREAD * ASSUMED_SPREAD;
  private int freedom = ASSUMED_BUILDS;
  private int passes;
  private Map<String, Double> projectionErrors = Map.of();

  Elimination(List<String> layouts) {
    layouts.forEach(each -> logs.put(each, new ArrayList<>()));
    survivors = new ArrayList<>(layouts);
  }

  /** The leader first. */
  List<String> survivors() {
    return List.copyOf(survivors);
  }

  /**
   * Takes one pass's times, in two rounds or more. A survivor that has none has failed, and is out.
   * {@code errors} are half widths of the logarithms of projected times, which no further pass
   * narrows.
   */
  void add(Map<String, double[]> nanos, Map<String, Double> errors) {
    projectionErrors = errors;
    survivors.stream().filter(each -> !nanos.containsKey(each)).forEach(behind::remove);
    survivors.retainAll(nanos.keySet());
    if (survivors.isEmpty()) {
      return;
    }
    survivors.forEach(
        each ->
            logsOf(each)
                .add(Arrays.stream(requireNonNull(nanos.get(each))).map(Math::log).toArray()));
    if (++passes > 1) {
      // What all layouts share in a pass, such as a drift of the machine, is no noise between them.
      double[] changes =
          survivors.stream()
              .map(this::logsOf)
              .mapToDouble(own -> mean(own.get(passes - 1)) - mean(own.get(passes - 2)))
              .toArray();
      squares += squares(changes) / 2;
      freedom += changes.length - 1;
    }
    survivors.sort(Comparator.comparingDouble(this::mean));
    survivors.forEach(each -> behind.put(each, mean(each) - mean(survivors.get(0))));
    survivors.removeAll(survivors.stream().filter(each -> slack(each) < 0).toList());
  }

  /** Whether no survivor can be more than the margin better than the leader. */
  boolean isSettled() {
    return survivors.stream().skip(1).allMatch(each -> passes > 0 && slack(each) < MARGIN);
  }

  /** By how much it may be better than the leader. */
  private double slack(String layout) {
    return radius(layout) - requireNonNull(behind.get(layout));
  }

  int builds(String layout) {
    return logs.getOrDefault(layout, List.of()).size();
  }

  /** Its time over the leader's, after its last build; empty if it failed or never ran. */
  Optional<Double> behind(String layout) {
    return Optional.ofNullable(behind.get(layout)).map(Math::exp);
  }

  /**
   * Holds for its distance from the leader after any pass, for all layouts together. The rounds
   * show a busy machine from the first pass on: its own do, or else those of the others.
   */
  private double radius(String layout) {
    double usual = survivors.stream().skip(1).mapToDouble(this::roundVariance).average().orElse(0);
    double ofBuilds = 2 * Math.max(MIN_SPREAD * MIN_SPREAD, squares / freedom);
    double variance = ofBuilds + Math.max(roundVariance(layout), usual);
    double odds = Math.pow(Math.max(1, logs.size() - 1) / ALPHA, 2);
    double lasting =
        Math.hypot(
            projectionErrors.getOrDefault(layout, 0.0),
            projectionErrors.getOrDefault(survivors.get(0), 0.0));
    return Math.hypot(
        lasting, Math.sqrt(variance * (passes + 1) * Math.log((passes + 1) * odds)) / passes);
  }

  /** What the rounds add to the variance of one pass's distance from the leader. */
  private double roundVariance(String layout) {
    double sum = 0;
    for (int pass = 0; pass < passes; pass++) {
      double[] gaps = logsOf(layout).get(pass).clone();
      double[] leader = logsOf(survivors.get(0)).get(pass);
      Arrays.setAll(gaps, round -> gaps[round] - leader[round]);
      sum += squares(gaps) / (gaps.length - 1) / gaps.length;
    }
    return sum / passes;
  }

  private static double squares(double[] values) {
    double mean = mean(values);
    return Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private double mean(String layout) {
    return logsOf(layout).stream().mapToDouble(Elimination::mean).average().orElseThrow();
  }

  private List<double[]> logsOf(String layout) {
    return requireNonNull(logs.get(layout));
  }
}
