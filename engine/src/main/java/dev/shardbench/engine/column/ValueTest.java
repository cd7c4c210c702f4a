package dev.shardbench.engine.column;

import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** Tests a block of values at once, with no branch on them. */
public sealed interface ValueTest {

  /** The ranges must ascend. Several take a bit for each value from the first to the last. */
  static ValueTest of(List<ValueRange> ranges) {
    long min = ranges.get(0).min();
    long span = ranges.get(ranges.size() - 1).max() - min;
    if (ranges.size() == 1) {
      return new InRange(min, span);
    }
    FixedBitSet accepted = new FixedBitSet(Math.toIntExact(span + 2));
    ranges.forEach(range -> accepted.set((int) (range.min() - min), (int) (range.max() - min) + 1));
    return new InSet(min, span + 1, accepted.getBits());
  }

  /** Sets a bit of the mask for each accepted value, and clears those of the others. */
  void test(long[] values, int size, long[] mask);

  /** The span is unsigned. */
  record InRange(long min, long span) implements ValueTest {
    @Override
    public void test(long[] values, int size, long[] mask) {
      long min = this.min;
      long span = this.span;
      for (int base = 0; base < size; base += Long.SIZE) {
        long outside = 0;
        for (int i = base + Long.SIZE - 1; i >= base; i--) {
          long offset = values[i] - min;
          long borrow = (~span & offset) | (~(span ^ offset) & (span - offset));
          outside = (outside << 1) | (borrow >>> 63);
        }
        mask[base >>> 6] = ~outside;
      }
    }
  }

  /** Every value outside the set's span is looked up at {@code width}, whose bit is clear. */
  record InSet(long min, long width, long[] accepted) implements ValueTest {
    @Override
    public void test(long[] values, int size, long[] mask) {
      long min = this.min;
      long width = this.width;
      long[] accepted = this.accepted;
      for (int base = 0; base < size; base += Long.SIZE) {
        long inside = 0;
        for (int i = base + Long.SIZE - 1; i >= base; i--) {
          long offset = values[i] - min;
          long bit = width + ((offset - width) & ((~offset & (offset - width)) >> 63));
          inside = (inside << 1) | ((accepted[(int) (bit >>> 6)] >>> bit) & 1);
        }
        mask[base >>> 6] = inside;
      }
    }
  }
}
