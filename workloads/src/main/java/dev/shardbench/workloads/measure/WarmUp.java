package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.worker.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sends a server the requests to come until their times stop falling. Nothing is recorded. */
final class WarmUp {
  private static final int LEAST_WINDOWS = 6;
  private static final double SETTLED = 0.95;

  private WarmUp() {}

  static void run(List<Contest> contests, Pace pace) {
    Map<Block, Integer> waiting = new LinkedHashMap<>();
    for (Contest contest : contests) {
      for (Block block : contest.blocks()) {
        if (block instanceof ForkBlock fork) {
          warmServerBehind(fork, contest.valuesPerRound(), pace);
        } else {
          waiting.put(block, contest.valuesPerRound());
        }
      }
    }
    Map<Series, List<Double>> means = new HashMap<>();
    long start = System.nanoTime();
    while (!waiting.isEmpty()) {
      for (Block block : List.copyOf(waiting.keySet())) {
        Map<Series, Timing> window =
            block.time(0, requireNonNull(waiting.get(block)), pace.block().dividedBy(2));
        List<Series> unsettled = new ArrayList<>();
        window.forEach(
            (series, timing) -> {
              series.estimate(timing.meanNanos());
              List<Double> history = means.computeIfAbsent(series, unused -> new ArrayList<>());
              history.add(timing.meanNanos());
              if (!hasSettled(history)) {
                unsettled.add(series);
              }
            });
        long spent = System.nanoTime() - start;
        if (spent >= pace.mostWarmUp().toNanos()
            || (unsettled.isEmpty() && spent >= pace.leastWarmUp().toNanos())) {
          unsettled.forEach(Series::markUnsettled);
          waiting.remove(block);
        }
      }
    }
  }

  /** A fork warms its own JVM in each round, but a cold server needs longer, once. */
  private static void warmServerBehind(ForkBlock fork, int values, Pace pace) {
    if (fork.endpoint().usesServer() && !pace.leastWarmUp().isZero()) {
      fork.time(0, values, pace.leastWarmUp().dividedBy(2))
          .forEach((series, timing) -> series.estimate(timing.meanNanos()));
    }
  }

  /** True if the last third of the windows is hardly faster than the third before it. */
  static boolean hasSettled(List<Double> means) {
    int count = means.size();
    int third = count / 3;
    return count >= LEAST_WINDOWS
        && median(means.subList(count - third, count))
            >= SETTLED * median(means.subList(count - 2 * third, count - third));
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
