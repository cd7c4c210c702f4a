package dev.shardbench.engine.column;

import dev.shardbench.engine.index.FieldType;
import org.apache.lucene.util.NumericUtils;

/** How a column's values are encoded as longs. Every encoding preserves their order. */
public enum Encoding {
  /** The position of a keyword in a sorted dictionary. */
  ORDINAL(FieldType.LONG),
  BOOLEAN(FieldType.BOOLEAN),
  LONG(FieldType.LONG),
  FLOAT(FieldType.FLOAT),
  DOUBLE(FieldType.DOUBLE);

  private final FieldType type;

  Encoding(FieldType type) {
    this.type = type;
  }

  public static Encoding of(FieldType type) {
    return switch (type) {
      case KEYWORD, TEXT, IP -> ORDINAL;
      case BOOLEAN -> BOOLEAN;
      case LONG, INTEGER, SHORT, BYTE, DATE -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
    };
  }

  public boolean isFloatingPoint() {
    return type.isFloatingPoint();
  }

  public double decode(long value) {
    return type.toDouble(value);
  }

  /** The value that a cast of this number gives. */
  public long encode(double number) {
    return type.fromDouble(number);
  }

  public void decode(long[] values, double[] numbers, int size) {
    switch (this) {
      case ORDINAL, BOOLEAN, LONG -> decodeLongs(values, numbers, size);
      case FLOAT -> decodeFloats(values, numbers, size);
      case DOUBLE -> decodeDoubles(values, numbers, size);
    }
  }

  ValueRange everything() {
    return this == BOOLEAN
        ? new ValueRange(0, 1)
        : new ValueRange(encode(Double.NEGATIVE_INFINITY), encode(Double.POSITIVE_INFINITY));
  }

  /** The values whose numbers are at least {@code from} and less than {@code to}. */
  public ValueRange between(double from, double to) {
    long min = everything().min();
    long max = everything().max();
    if (from > decode(max) || to <= decode(min)) {
      return ValueRange.EMPTY;
    }
    return new ValueRange(
        firstAtLeast(from, min, max), to > decode(max) ? max : firstAtLeast(to, min, max) - 1);
  }

  private long firstAtLeast(double number, long min, long max) {
    long low = min;
    long high = max;
    while (low < high) {
      long middle = low + ((high - low) >>> 1);
      if (decode(middle) >= number) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private static void decodeLongs(long[] values, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      numbers[i] = (double) values[i];
    }
  }

  private static void decodeFloats(long[] values, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      numbers[i] = NumericUtils.sortableIntToFloat((int) values[i]);
    }
  }

  private static void decodeDoubles(long[] values, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      numbers[i] = NumericUtils.sortableLongToDouble(values[i]);
    }
  }
}
