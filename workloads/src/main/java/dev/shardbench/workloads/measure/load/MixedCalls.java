package dev.shardbench.workloads.measure.load;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The calls that every variant gets in a round.
 *
 * @param requests for each call, its request's position in the mix
 * @param from the first position in the sequence of parameter values
 * @param seed of the arrivals
 */
record MixedCalls(List<Integer> requests, int from, long seed) {
  /** The calls of a block repeat after this many. */
  private static final int CYCLE = 4096;

  static MixedCalls draw(double[] weights, Random random) {
    double[] bounds = weights.clone();
    Arrays.parallelPrefix(bounds, Double::sum);
    List<Integer> requests =
        random
            .doubles(CYCLE, 0, bounds[bounds.length - 1])
            .mapToObj(point -> Math.abs(Arrays.binarySearch(bounds, point) + 1))
            .toList();
    return new MixedCalls(requests, random.nextInt(CYCLE), random.nextLong());
  }
}
