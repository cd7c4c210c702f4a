package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.ValueRange;
import org.apache.lucene.util.FixedBitSet;

/** A key set over a narrow range, as a bit set with one bit for each value. */
record DenseKeys(long min, FixedBitSet bits) implements KeySet {
  /** 32 MiB for each thread that collects. */
  private static final long MAX_WIDTH = 1L << 28;

  /** Beyond this, the bits would take more room than a hash table's slots. */
  private static final long MAX_BITS_PER_KEY = 256;

  /** A bit set of this size is cleared and counted in a few microseconds. */
  private static final long SMALL_WIDTH = 1L << 18;

  DenseKeys(ValueRange span) {
    this(span.min(), new FixedBitSet((int) span.width()));
  }

  static boolean suits(ValueRange span, long expectedKeys) {
    return span.width() <= Math.min(MAX_WIDTH, SMALL_WIDTH + MAX_BITS_PER_KEY * expectedKeys);
  }

  @Override
  public int size() {
    return bits.cardinality();
  }

  /** Every key must lie within the span. */
  @Override
  public void add(long[] keys, int size) {
    long[] words = bits.getBits();
    for (int i = 0; i < size; i++) {
      int offset = (int) (keys[i] - min);
      words[offset >>> 6] |= 1L << offset;
    }
  }

  @Override
  public void addAll(KeySet other) {
    bits.or(((DenseKeys) other).bits);
  }

  @Override
  public long[] toSortedArray() {
    long[] keys = new long[size()];
    int offset = -1;
    for (int i = 0; i < keys.length; i++) {
      offset = bits.nextSetBit(offset + 1);
      keys[i] = min + offset;
    }
    return keys;
  }

  /** Branchless on whether a key is present, since the CPU could not predict that. */
  @Override
  public void match(int[] documents, long[] keys, int size, FixedBitSet matches) {
    long[] matched = matches.getBits();
    long[] words = bits.getBits();
    long width = bits.length();
    for (int i = 0; i < size; i++) {
      long offset = keys[i] - min;
      if (offset >= 0 && offset < width) {
        long present = (words[(int) (offset >>> 6)] >>> offset) & 1;
        matched[documents[i] >>> 6] |= present << documents[i];
      }
    }
  }
}
