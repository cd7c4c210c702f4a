package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.workloads.targets.Timing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;

/** One request's variants, which get the same parameter values in each round. */
public final class RequestBenchmark {
  private static final int MAX_VALUES_PER_ROUND = 200;

  private final List<BenchmarkCase> variants;
  private final boolean hasParameters;
  private final MeasurementDurations durations;
  private final List<Block> blocks;
  private final BalancedOrder<Block> order;
  private int nextValue;

  public RequestBenchmark(
      List<BenchmarkCase> variants,
      boolean hasParameters,
      MeasurementDurations durations,
      Clock clock,
      Random random) {
    this.variants = variants;
    this.hasParameters = hasParameters;
    this.durations = durations;
    blocks = Block.of(variants, clock, random);
    order = new BalancedOrder<>(blocks, random);
    // Each stage of a gate gets values of its own.
    nextValue = random.nextInt(1 << 20);
  }

  List<Block> blocks() {
    return blocks;
  }

  /** As many values as the slowest variant gets through in a block. */
  int valuesPerRound() {
    double slowest = variants.stream().mapToDouble(BenchmarkCase::estimatedNanos).max().orElse(1);
    double fitting = durations.block().toNanos() / slowest;
    return hasParameters ? (int) Math.max(1, Math.min(MAX_VALUES_PER_ROUND, fitting)) : 1;
  }

  void round(Probes probes, Consumer<Schedule.Observation> observations) {
    int count = valuesPerRound();
    for (Block block : order.next()) {
      Map<BenchmarkCase, Function<Timing, Map<String, Double>>> readings = new HashMap<>();
      block.cases().forEach(each -> readings.put(each, probes.start(each.driver())));
      block
          .time(nextValue, count, durations.forkWarmUp(), durations.block())
          .forEach(
              (each, timing) ->
                  observations.accept(
                      new Schedule.Observation(
                          each.id(),
                          timing,
                          requireNonNull(readings.get(each)).apply(timing),
                          Saturation.NONE)));
    }
    nextValue += count;
  }
}
