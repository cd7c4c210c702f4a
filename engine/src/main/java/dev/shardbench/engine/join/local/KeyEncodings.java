package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import java.time.Instant;

/** Translates between the longs that an index holds and the values that {@link Keys} compares. */
final class KeyEncodings {
  private KeyEncodings() {}

  /** Whether two keys are equal exactly when their longs are. A floating-point zero has two. */
  static boolean compareAsLongs(ColumnType left, ColumnType right) {
    return left == right && left != ColumnType.FLOAT && left != ColumnType.DOUBLE;
  }

  static Object decode(long encoded, FieldType type) {
    return switch (type) {
      case FLOAT -> Double.valueOf(Keys.widen((float) type.toDouble(encoded)) + 0.0);
      case DOUBLE -> Double.valueOf(type.toDouble(encoded) + 0.0);
      case DATE -> Instant.ofEpochMilli(encoded);
      case BOOLEAN -> Boolean.valueOf(encoded != 0);
      default -> Long.valueOf(encoded);
    };
  }

  /** Every long that stands for this number in another numeric type, or in a floating one. */
  static long[] convert(long encoded, FieldType from, ColumnType to) {
    Object value = Keys.convert(decode(encoded, from), to);
    if (!(value instanceof Double number)) {
      return value == null ? new long[0] : new long[] {(Long) value};
    }
    return (to == ColumnType.FLOAT ? FieldType.FLOAT : FieldType.DOUBLE).encodingsOf(number);
  }
}
