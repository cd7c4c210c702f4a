package dev.shardbench.datasets.generate;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Draws ranks from 1, where rank k is 1/k as likely as the first. It holds 8 bytes a rank. */
final class Zipf {
  static final int MAX_RANKS = 10_000_000;

  private final double[] cumulative;

  Zipf(long ranks) {
    cumulative = new double[Math.toIntExact(ranks)];
    double sum = 0;
    for (int i = 0; i < cumulative.length; i++) {
      sum += 1.0 / (i + 1);
      cumulative[i] = sum;
    }
  }

  int rank(SplittableRandom random) {
    double point = random.nextDouble() * cumulative[cumulative.length - 1];
    int found = Arrays.binarySearch(cumulative, point);
    return found < 0 ? -found : found + 1;
  }
}
