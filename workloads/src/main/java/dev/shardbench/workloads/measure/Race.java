package dev.shardbench.workloads.measure;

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
 * Picks, with 95% confidence, a layout within 5% of the best. Each pass times a fresh load of every
 * survivor, and those that are clearly behind the leader are dropped.
 */
public final class Race {
  private static final double ALPHA = 0.05;
  private static final double MARGIN = Math.log(1.05);

  /** The spread of one load's time until the passes show it, and for how many loads that counts. */
  private static final double ASSUMED_SPREAD = 0.03;

  private static final int ASSUMED_LOADS = 8;
  private static final double MIN_SPREAD = 0.015;

  private final Map<String, List<Double>> logs = new LinkedHashMap<>();
  private final Map<String, Double> behind = new HashMap<>();
  private final List<String> survivors;
  private double squares = ASSUMED_LOADS * ASSUMED_SPREAD * ASSUMED_SPREAD;
  private int freedom = ASSUMED_LOADS;
  private int passes;

  public Race(List<String> layouts) {
    layouts.forEach(each -> logs.put(each, new ArrayList<>()));
    survivors = new ArrayList<>(layouts);
  }

  /** The leader first. */
  public List<String> survivors() {
    return List.copyOf(survivors);
  }

  /** Takes one pass's times. A survivor that has none has failed, and is out. */
  public void add(Map<String, Double> nanos) {
    survivors.stream().filter(each -> !nanos.containsKey(each)).forEach(behind::remove);
    survivors.retainAll(nanos.keySet());
    if (survivors.isEmpty()) {
      return;
    }
    survivors.forEach(each -> logsOf(each).add(Math.log(requireNonNull(nanos.get(each)))));
    if (++passes > 1) {
      // What all layouts share in a pass, such as a drift of the machine, is no noise between them.
      double[] changes =
          survivors.stream()
              .map(this::logsOf)
              .mapToDouble(own -> own.get(passes - 1) - own.get(passes - 2))
              .toArray();
      double shared = Arrays.stream(changes).average().orElseThrow();
      squares +=
          Arrays.stream(changes).map(change -> (change - shared) * (change - shared) / 2).sum();
      freedom += changes.length - 1;
    }
    survivors.sort(Comparator.comparingDouble(this::mean));
    survivors.forEach(each -> behind.put(each, mean(each) - mean(survivors.get(0))));
    survivors.removeIf(each -> requireNonNull(behind.get(each)) > radius());
  }

  /** Whether no survivor can be more than the margin better than the leader. */
  public boolean isSettled() {
    return survivors.size() < 2
        || (passes > 0 && radius() - requireNonNull(behind.get(survivors.get(1))) < MARGIN);
  }

  public int loads(String layout) {
    return logs.getOrDefault(layout, List.of()).size();
  }

  /** Its time over the leader's, after its last load; empty if it failed or never ran. */
  public Optional<Double> behind(String layout) {
    return Optional.ofNullable(behind.get(layout)).map(Math::exp);
  }

  /** Holds for a difference of two means after any pass, for all layouts together. */
  private double radius() {
    double difference = Math.sqrt(2) * Math.max(MIN_SPREAD, Math.sqrt(squares / freedom));
    return difference
        * Math.sqrt(
            (passes + 1)
                * Math.log((passes + 1) * Math.pow(Math.max(1, logs.size() - 1) / ALPHA, 2)))
        / passes;
  }

  private double mean(String layout) {
    return logsOf(layout).stream().mapToDouble(log -> log).average().orElseThrow();
  }

  private List<Double> logsOf(String layout) {
    return requireNonNull(logs.get(layout));
  }
}
