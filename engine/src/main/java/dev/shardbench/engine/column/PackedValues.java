package dev.shardbench.engine.column;

import java.util.Arrays;

/** Values by position, in the narrowest primitive array that holds their span. */
sealed interface PackedValues {

  static int bytesPerValue(ValueRange span) {
    long width = span.width();
    return width <= 1L << 8 ? 1 : width <= 1L << 16 ? 2 : width <= 1L << 32 ? 4 : 8;
  }

  static PackedValues allocate(int documents, ValueRange span) {
    return switch (bytesPerValue(span)) {
      case 1 -> new Bytes(new byte[documents], span.min());
      case 2 -> new Chars(new char[documents], span.min());
      case 4 -> new Integers(new int[documents], span.min());
      default -> new Longs(new long[documents]);
    };
  }

  void set(int document, long value);

  /** Reads the values of consecutive documents. */
  void copy(int first, long[] values, int size);

  void gather(int[] documents, long[] values, int size);

  record Bytes(byte[] packed, long min) implements PackedValues {
    /** Tests each of the 256 values once, and then looks the results up. */
    BlockMatcher matcher(ValueTest test) {
      long[] accepted = new long[1 << Byte.SIZE];
      Arrays.setAll(accepted, offset -> test.word(new long[] {min + offset}, 0, 1) & 1);
      return (first, size, mask) -> {
        for (int base = 0; base < size; base += Long.SIZE) {
          mask[base >>> 6] = lookUp(accepted, first + base, Math.min(Long.SIZE, size - base));
        }
      };
    }

    private long lookUp(long[] accepted, int from, int count) {
      long word = 0;
      for (int i = 0; i < count; i++) {
        word |= accepted[packed[from + i] & 0xFF] << i;
      }
      return word;
    }

    @Override
    public void set(int document, long value) {
      packed[document] = (byte) (value - min);
    }

    @Override
    public void copy(int first, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[first + i] & 0xFF);
      }
    }

    @Override
    public void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[documents[i]] & 0xFF);
      }
    }
  }

  record Chars(char[] packed, long min) implements PackedValues {
    @Override
    public void set(int document, long value) {
      packed[document] = (char) (value - min);
    }

    @Override
    public void copy(int first, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + packed[first + i];
      }
    }

    @Override
    public void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + packed[documents[i]];
      }
    }
  }

  record Integers(int[] packed, long min) implements PackedValues {

    @Override
    public void set(int document, long value) {
      packed[document] = (int) (value - min);
    }

    @Override
    public void copy(int first, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[first + i] & 0xFFFFFFFFL);
      }
    }

    @Override
    public void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[documents[i]] & 0xFFFFFFFFL);
      }
    }
  }

  record Longs(long[] packed) implements PackedValues {

    @Override
    public void set(int document, long value) {
      packed[document] = value;
    }

    @Override
    public void copy(int first, long[] values, int size) {
      System.arraycopy(packed, first, values, 0, size);
    }

    @Override
    public void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = packed[documents[i]];
      }
    }
  }
}
