package dev.shardbench.datasets.grow;

/**
 * How often the sample has each hash, up to 255 times, in at most 64 MB. Once the table is full, a
 * new hash always counts as seen once.
 */
final class Counts {
  private static final int MAX_COUNT = 255;
  private static final int MAX_PROBES = 16;

  private final int[] cells;

  Counts(long sampleBytes) {
    cells = new int[Integer.highestOneBit((int) Math.min(1 << 24, Math.max(1 << 12, sampleBytes)))];
  }

  /** Returns the count, this time included. */
  int add(long hash) {
    int at = find(hash);
    if (at < 0) {
      return 1;
    }
    int count = Math.min(MAX_COUNT, (cells[at] & MAX_COUNT) + 1);
    cells[at] = mark(hash) | count;
    return count;
  }

  int of(long hash) {
    int at = find(hash);
    return at < 0 ? 0 : cells[at] & MAX_COUNT;
  }

  private int find(long hash) {
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int at = ((int) hash + probe) & (cells.length - 1);
      if (cells[at] == 0 || (cells[at] & ~MAX_COUNT) == mark(hash)) {
        return at;
      }
    }
    return -1;
  }

  private static int mark(long hash) {
    return (int) (hash >>> 32) & ~MAX_COUNT;
  }
}
