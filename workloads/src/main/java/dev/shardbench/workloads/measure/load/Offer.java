package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.LatencyLimit;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The searches of one block.
 *
 * @param limits the block ends once one is broken
 */
record Offer(
    Calls calls, int clients, Arrivals arrivals, Duration length, List<LatencyLimit> limits) {
  static final Arrivals UNPACED = new Arrivals.Unpaced(Long.MAX_VALUE);

  /**
   * The calls that every variant gets in a round.
   *
   * @param requests for each call, its request's position in the mix
   * @param from the first position in the sequence of parameter values
   * @param seed of the arrivals
   */
  record Calls(List<Integer> requests, int from, long seed) {
    /** The calls of a block repeat after this many. */
    private static final int CYCLE = 4096;

    static Calls draw(double[] weights, Random random) {
      double[] bounds = weights.clone();
      Arrays.parallelPrefix(bounds, Double::sum);
      List<Integer> requests =
          random
              .doubles(CYCLE, 0, bounds[bounds.length - 1])
              .mapToObj(point -> Math.abs(Arrays.binarySearch(bounds, point) + 1))
              .toList();
      return new Calls(requests, random.nextInt(CYCLE), random.nextLong());
    }
  }
}
