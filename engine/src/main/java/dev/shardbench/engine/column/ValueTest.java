package dev.shardbench.engine.column;

import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** Tests a block of values at once, with no branch on them. Each value gives a bit of a mask. */
public sealed interface ValueTest {

  /**
   * The ranges must ascend, and lie within the range of all values. Several take a bit for each
   * value from the first to the last.
   */
  static ValueTest of(List<ValueRange> ranges, ValueRange all) {
    long min = ranges.get(0).min();
    long max = ranges.get(ranges.size() - 1).max();
    if (ranges.size() == 1) {
      return all.width() == Long.MAX_VALUE
          ? new InWideRange(min, max - min)
          : new InRange(min, max);
    }
    FixedBitSet accepted = new FixedBitSet(Math.toIntExact(max - min + 2));
    ranges.forEach(range -> accepted.set((int) (range.min() - min), (int) (range.max() - min) + 1));
    return new InSet(min, max - min + 1, accepted.getBits());
  }

  /** The bits of so many values from a position, at most 64, with the first one lowest. */
  long word(long[] values, int from, int count);

  /** The bits of the mask past {@code size} mean nothing. */
  default void test(long[] values, int from, int size, long[] mask) {
    for (int base = 0; base < size; base += Long.SIZE) {
      mask[base >>> 6] = word(values, from + base, Math.min(Long.SIZE, size - base));
    }
  }

  /** For values whose differences cannot overflow. */
  record InRange(long min, long max) implements ValueTest {
    @Override
    public long word(long[] values, int from, int count) {
      long min = this.min;
      long max = this.max;
      long outside = 0;
      for (int i = 0; i < count; i++) {
        long value = values[from + i];
        outside |= (((value - min) | (max - value)) >>> 63) << i;
      }
      return ~outside;
    }
  }

  /** The span is unsigned. */
  record InWideRange(long min, long span) implements ValueTest {
    @Override
    public long word(long[] values, int from, int count) {
      long outside = 0;
      for (int i = 0; i < count; i++) {
        long offset = values[from + i] - min;
        long borrow = (~span & offset) | (~(span ^ offset) & (span - offset));
        outside |= (borrow >>> 63) << i;
      }
      return ~outside;
    }
  }

  /** Every value outside the set's span is looked up at {@code width}, whose bit is clear. */
  record InSet(long min, long width, long[] accepted) implements ValueTest {
    @Override
    public long word(long[] values, int from, int count) {
      long inside = 0;
      for (int i = 0; i < count; i++) {
        long offset = values[from + i] - min;
        long bit = width + ((offset - width) & ((~offset & (offset - width)) >> 63));
        inside |= ((accepted[(int) (bit >>> 6)] >>> bit) & 1) << i;
      }
      return inside;
    }
  }
}
