package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sends a server the requests to come until their times stop falling. Nothing is recorded. */
final class WarmUp {
  private static final int MIN_WINDOWS = 6;
  private static final double SETTLED = 0.95;

  private WarmUp() {}

  static void run(List<RequestBenchmark> requests, MeasurementDurations durations, Clock clock) {
    Map<Block, Integer> waiting = new LinkedHashMap<>();
    for (RequestBenchmark request : requests) {
      for (Block block : request.blocks()) {
        if (block.fork().isEmpty()) {
          waiting.put(block, request.valuesPerRound());
        } else if (block.fork().get().usesServer() && !durations.minWarmUp().isZero()) {
          // A fork warms its own JVM in each round, but a cold server behind it needs longer, once.
          block
              .time(
                  0,
                  request.valuesPerRound(),
                  durations.forkWarmUp(),
                  durations.minWarmUp().dividedBy(2))
              .forEach((each, timing) -> each.estimate(timing.meanNanos()));
        }
      }
    }
    Map<BenchmarkCase, List<Double>> means = new HashMap<>();
    long start = clock.nanos();
    while (!waiting.isEmpty()) {
      for (Block block : List.copyOf(waiting.keySet())) {
        List<BenchmarkCase> falling = new ArrayList<>();
        block
            .time(
                0,
                requireNonNull(waiting.get(block)),
                Duration.ZERO,
                durations.block().dividedBy(2))
            .forEach(
                (each, timing) -> {
                  each.estimate(timing.meanNanos());
                  List<Double> history = means.computeIfAbsent(each, unused -> new ArrayList<>());
                  history.add(timing.meanNanos());
                  if (!hasSettled(history)) {
                    falling.add(each);
                  }
                });
        long spent = clock.nanos() - start;
        boolean failed = block.cases().stream().allMatch(each -> each.problem() != null);
        if (failed
            || spent >= durations.maxWarmUp().toNanos()
            || (falling.isEmpty() && spent >= durations.minWarmUp().toNanos())) {
          falling.forEach(BenchmarkCase::markNotWarmedUp);
          waiting.remove(block);
        }
      }
    }
  }

  /** True if the last third of the windows is hardly faster than the third before it. */
  static boolean hasSettled(List<Double> means) {
    int count = means.size();
    int third = count / 3;
    return count >= MIN_WINDOWS
        && median(means.subList(count - third, count))
            >= SETTLED * median(means.subList(count - 2 * third, count - third));
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
