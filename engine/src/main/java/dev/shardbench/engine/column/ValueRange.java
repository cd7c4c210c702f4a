package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.util.NumericUtils;

/** The encoded values from {@code min} to {@code max}, both inclusive. */
public record ValueRange(long min, long max) {
  public static final ValueRange EMPTY = new ValueRange(Long.MAX_VALUE, Long.MIN_VALUE);
  public static final ValueRange EVERYTHING = new ValueRange(Long.MIN_VALUE, Long.MAX_VALUE);

  /** The range of all the values in a points tree. */
  public static ValueRange of(PointValues points) throws IOException {
    return ofPoints(points.getMinPackedValue(), points.getMaxPackedValue());
  }

  /** The range between two of Lucene's packed points. */
  public static ValueRange ofPoints(byte[] min, byte[] max) {
    return new ValueRange(unpack(min), unpack(max));
  }

  /** A packed point as the value that doc values hold for it. */
  public static long unpack(byte[] point) {
    return NumericUtils.sortableBytesToLong(point, 0);
  }

  /** How many of the sorted values are at most this one, by a branchless binary search. */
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
    return min > max;
  }

  public boolean contains(long value) {
    return min <= value && value <= max;
  }

  /** The number of values, or {@link Long#MAX_VALUE} if there are more than that. */
  public long width() {
    if (isEmpty()) {
      return 0;
    }
    long width = max - min + 1;
    return width > 0 ? width : Long.MAX_VALUE;
  }

  /**
   * The first value in the range, and the first after it. An upper bound of Long.MAX_VALUE
   * overflows to Long.MIN_VALUE, which is harmless, since no value lies below that.
   */
  public LongStream cuts() {
    return LongStream.of(min, max + 1);
  }

  public ValueRange union(ValueRange other) {
    return new ValueRange(Math.min(min, other.min), Math.max(max, other.max));
  }

  public ValueRange intersection(ValueRange other) {
    return new ValueRange(/* min= */ Math.max(min, other.min), /* max= */ Math.min(max, other.max));
  }
}
