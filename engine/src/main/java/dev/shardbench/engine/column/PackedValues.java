package dev.shardbench.engine.column;

/** One value per document, in the narrowest primitive array that holds their span. */
abstract class PackedValues {

  static int bytesPerValue(ValueRange span) {
    long width = span.width();
    return width <= 1L << 8 ? 1 : width <= 1L << 16 ? 2 : width <= 1L << 32 ? 4 : 8;
  }

  static PackedValues allocate(int documents, ValueRange span) {
    return switch (bytesPerValue(span)) {
      case 1 -> new Bytes(documents, span.min());
      case 2 -> new Chars(documents, span.min());
      case 4 -> new Integers(documents, span.min());
      default -> new Longs(documents);
    };
  }

  abstract void set(int document, long value);

  /** Reads the values of consecutive documents. */
  abstract void copy(int first, long[] values, int size);

  abstract void gather(int[] documents, long[] values, int size);

  private static final class Bytes extends PackedValues {
    private final byte[] packed;
    private final long min;

    Bytes(int documents, long min) {
      packed = new byte[documents];
      this.min = min;
    }

    @Override
    void set(int document, long value) {
      packed[document] = (byte) (value - min);
    }

    @Override
    void copy(int first, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[first + i] & 0xFF);
      }
    }

    @Override
    void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[documents[i]] & 0xFF);
      }
    }
  }

  private static final class Chars extends PackedValues {
    private final char[] packed;
    private final long min;

    Chars(int documents, long min) {
      packed = new char[documents];
      this.min = min;
    }

    @Override
    void set(int document, long value) {
      packed[document] = (char) (value - min);
    }

    @Override
    void copy(int first, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + packed[first + i];
      }
    }

    @Override
    void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + packed[documents[i]];
      }
    }
  }

  private static final class Integers extends PackedValues {
    private final int[] packed;
    private final long min;

    Integers(int documents, long min) {
      packed = new int[documents];
      this.min = min;
    }

    @Override
    void set(int document, long value) {
      packed[document] = (int) (value - min);
    }

    @Override
    void copy(int first, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[first + i] & 0xFFFFFFFFL);
      }
    }

    @Override
    void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = min + (packed[documents[i]] & 0xFFFFFFFFL);
      }
    }
  }

  private static final class Longs extends PackedValues {
    private final long[] packed;

    Longs(int documents) {
      packed = new long[documents];
    }

    @Override
    void set(int document, long value) {
      packed[document] = value;
    }

    @Override
    void copy(int first, long[] values, int size) {
      System.arraycopy(packed, first, values, 0, size);
    }

    @Override
    void gather(int[] documents, long[] values, int size) {
      for (int i = 0; i < size; i++) {
        values[i] = packed[documents[i]];
      }
    }
  }
}
