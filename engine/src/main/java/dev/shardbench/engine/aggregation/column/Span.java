package dev.shardbench.engine.aggregation.column;

import org.apache.lucene.util.NumericUtils;

/** The encoded values from {@code least} to {@code greatest}, both included. */
public record Span(long least, long greatest) {
  public static final Span EMPTY = new Span(Long.MAX_VALUE, Long.MIN_VALUE);
  public static final Span EVERYTHING = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

  /** The span between two of Lucene's packed points. */
  public static Span ofPoints(byte[] least, byte[] greatest) {
    return new Span(unpack(least), unpack(greatest));
  }

  /** A packed point as the value that doc values hold for it. */
  public static long unpack(byte[] point) {
    return NumericUtils.sortableBytesToLong(point, 0);
  }

  /** How many of the sorted values are at most this one: a binary search that need not branch. */
  public static int countAtMost(long[] sorted, long value) {
    int base = 0;
    int length = sorted.length;
    while (length > 1) {
      int half = length >>> 1;
      base += half & -isAtMost(sorted[base + half - 1], value);
      length -= half;
    }
    return length == 0 ? 0 : base + isAtMost(sorted[base], value);
  }

  /** 1 or 0, from the sign of a difference that is corrected for overflow. */
  private static int isAtMost(long left, long right) {
    long difference = right - left;
    return (int) (~(difference ^ ((right ^ left) & (difference ^ right))) >>> 63);
  }

  public boolean isEmpty() {
    return least > greatest;
  }

  public boolean contains(long value) {
    return least <= value && value <= greatest;
  }

  /** The number of values, or {@link Long#MAX_VALUE} if there are more than that. */
  public long width() {
    if (isEmpty()) {
      return 0;
    }
    long width = greatest - least + 1;
    return width > 0 ? width : Long.MAX_VALUE;
  }

  public Span union(Span other) {
    return new Span(Math.min(least, other.least), Math.max(greatest, other.greatest));
  }

  public Span intersection(Span other) {
    return new Span(Math.max(least, other.least), Math.min(greatest, other.greatest));
  }
}
