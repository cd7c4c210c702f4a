package dev.shardbench.datasets.grow;

import java.util.Arrays;

/**
 * Estimates the values that a sample missed, from how many it has once, twice and so on (f1, f2).
 *
 * <p>By Good and Turing, unseen values make up f1 of a further sample, and a value seen c times is
 * expected (c + 1) f(c + 1) / f(c) times in it. The rest of its turns go to new values that stand
 * in for it. Their rates follow the gamma distribution that fits f1, f2 and f3. That gives Chao's
 * estimate where values are evenly spread, and a pool with no end where the tail is heavy.
 */
final class UnseenValues {
  /** A value that the sample has more often than this is never replaced. */
  static final int RARE = 10;

  static final long KEEP = -1;

  private static final int STEPS = 256;
  private static final double STEP = 0.08;
  private static final double HIGHEST_LOG_RATE = 3;

  private final long[] seen = new long[RARE + 3];
  private final double[] turns = new double[RARE + 1];

  /** From the highest rate down: the share of the turns so far, and the values for each turn. */
  private final double[] shares = new double[STEPS + 1];

  private final double[] values = new double[STEPS + 1];
  private long total;
  private long distinct;

  /** Takes a value that has now been seen so often. */
  void add(int count) {
    total++;
    distinct += count == 1 ? 1 : 0;
    if (count < seen.length) {
      seen[count]++;
      seen[count - 1]--;
    }
  }

  boolean hasRepeats() {
    return distinct < total;
  }

  boolean areMostlyRare() {
    return 2 * seen[1] > distinct;
  }

  /** Chao's estimate of all values, which is a lower bound. */
  double population() {
    return (double) distinct + (double) seen[1] * (double) seen[1] / (2.0 * (double) (seen[2] + 1));
  }

  /** Call once, after the last value. */
  void fit() {
    double once = (double) seen[1];
    if (once <= 0) {
      return;
    }
    double twice = (double) (seen[2] + 1);
    double mean = 2 * twice / once;
    double next = 3 * (double) seen[3] / twice;
    // A tail counts as heavy only as far as that exceeds its standard error.
    double error =
        Math.sqrt(next * 3 / twice + mean * mean / once + (next + mean) * (next + mean) / twice);
    double scale = Math.max(mean / 100, Math.min(1, next - mean - error));
    double shape = mean / scale;
    for (int i = 0; i < STEPS; i++) {
      double rate = StrictMath.exp(HIGHEST_LOG_RATE - i * STEP);
      double weight = StrictMath.exp(shape * StrictMath.log(rate / mean) - (rate - mean) / scale);
      // The last step takes all the lower rates too.
      weight /= i == STEPS - 1 ? Math.min(1, shape * STEP) : 1;
      shares[i + 1] = shares[i] + weight;
      values[i + 1] = values[i] + weight / rate;
    }
    giveAway(once, shares[STEPS] / values[STEPS]);
  }

  /** Takes so many turns from the rarest values, in lots that are enough for a new value. */
  private void giveAway(double wanted, double lot) {
    double left = wanted;
    for (int count = 1; count <= RARE; count++) {
      double such = (double) Math.max(1, seen[count]);
      double spare = count - (count + 1.0) * (double) seen[count + 1] / such;
      double given = Math.min(Math.min(count, left / such), Math.max(spare, lot));
      turns[count] = spare > 0 && given >= Math.min(1, lot) / 2 ? given : 0;
      left -= turns[count] * (double) seen[count];
    }
    turns[1] += turns[1] > 0 || left > wanted / 2 ? Math.min(1 - turns[1], left / wanted) : 0;
  }

  /**
   * Which new value stands in for one that the sample has so often, or {@link #KEEP}. Fields that
   * get the same random number, and whose values belong together, make the same choice.
   */
  long choose(int count, long random) {
    if (!hasRepeats()) {
      return random >>> 1;
    }
    if (count > RARE || Hashes.share(random) * count >= turns[count]) {
      return KEEP;
    }
    double point = Hashes.share(Hashes.of(random, 0)) * shares[STEPS];
    int found = Arrays.binarySearch(shares, point);
    int step = Math.min(STEPS - 1, found < 0 ? -found - 2 : found);
    double within = (point - shares[step]) / (shares[step + 1] - shares[step]);
    double perTurn = values[step] + within * (values[step + 1] - values[step]);
    long pool = Math.max(1, Math.round(turns[count] * values[STEPS] / shares[STEPS]));
    return (long) (turns[count] * perTurn / shares[STEPS]) % pool;
  }
}
