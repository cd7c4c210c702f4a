package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import java.time.Instant;
import java.util.function.LongConsumer;

/** Translates between the longs that an index holds and the values that {@link Keys} compares. */
final class Encodings {
  private Encodings() {}

  static ColumnType columnType(FieldType type) {
    return switch (type) {
      case KEYWORD, TEXT -> ColumnType.TEXT;
      case LONG, INTEGER, SHORT, BYTE -> ColumnType.INTEGER;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case DATE -> ColumnType.TIMESTAMP;
      case BOOLEAN -> ColumnType.BOOLEAN;
    };
  }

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

  /** Passes on every long that stands for a value of this type, which is not text. */
  static void encode(Object value, ColumnType type, LongConsumer encoded) {
    if (value instanceof Double number) {
      FieldType field = type == ColumnType.FLOAT ? FieldType.FLOAT : FieldType.DOUBLE;
      encoded.accept(field.fromDouble(number));
      if (number == 0) {
        encoded.accept(field.fromDouble(-number));
      }
    } else if (value instanceof Instant instant) {
      encoded.accept(instant.toEpochMilli());
    } else if (value instanceof Boolean flag) {
      encoded.accept(flag ? 1 : 0);
    } else {
      encoded.accept((Long) value);
    }
  }
}
