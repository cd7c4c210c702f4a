package dev.shardbench.datasets.grow;

/** Random numbers that depend only on their inputs, so that a document is alike in every size. */
public final class Hashes {
  private Hashes() {}

  static long of(long seed, long value) {
    long hash = (seed ^ (seed >>> 32)) * 0x9E3779B97F4A7C15L + value + 1;
    hash = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
    hash = (hash ^ (hash >>> 27)) * 0x94D049BB133111EBL;
    return hash ^ (hash >>> 31);
  }

  static long of(long seed, String text) {
    long hash = seed;
    for (int i = 0; i < text.length(); i++) {
      hash = Long.rotateLeft((hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L, 29);
    }
    return of(hash, text.length());
  }

  /** From 0 up to 1. */
  static double share(long hash) {
    return (hash >>> 11) * 0x1p-53;
  }

  /** The number's place in a random order of those from 0 up to the count: a Feistel network. */
  public static long shuffled(long number, long count, long seed) {
    int bits = (Long.SIZE + 1 - Long.numberOfLeadingZeros(count - 1)) / 2;
    long mask = (1L << bits) - 1;
    long place = number;
    do {
      for (int round = 0; round < 4; round++) {
        long low = place & mask;
        place = (low << bits) | ((place >>> bits) ^ (of(seed + round, low) & mask));
      }
    } while (place >= count);
    return place;
  }
}
