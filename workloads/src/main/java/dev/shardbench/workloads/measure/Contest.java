package dev.shardbench.workloads.measure;

import java.util.List;
import java.util.Random;

/** One request's variants, which get the same parameter values in each round. */
public final class Contest {
  private static final int MOST_VALUES_PER_ROUND = 200;

  private final List<Series> variants;
  private final boolean hasParameters;
  private final Pace pace;
  private final List<Block> blocks;
  private final BalancedOrder<Block> order;
  private int nextValue;

  public Contest(List<Series> variants, boolean hasParameters, Pace pace, Random random) {
    this.variants = variants;
    this.hasParameters = hasParameters;
    this.pace = pace;
    blocks = Block.of(variants, pace, random);
    order = new BalancedOrder<>(blocks, random);
    // Each stage of a gate gets values of its own.
    nextValue = random.nextInt(1 << 20);
  }

  List<Block> blocks() {
    return blocks;
  }

  /** As many values as the slowest variant gets through in a block. */
  int valuesPerRound() {
    double slowest = variants.stream().mapToDouble(Series::estimatedNanos).max().orElse(1);
    double fitting = pace.block().toNanos() / slowest;
    return hasParameters ? (int) Math.max(1, Math.min(MOST_VALUES_PER_ROUND, fitting)) : 1;
  }

  void measure(int round, int launch) {
    int count = valuesPerRound();
    for (Block block : order.next()) {
      block
          .time(nextValue, count, pace.block())
          .forEach((series, timing) -> series.add(round, launch, timing));
    }
    nextValue += count;
  }
}
