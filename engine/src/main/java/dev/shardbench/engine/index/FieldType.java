package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.util.NumericUtils;

/**
 * The types of field, and how each is held in Lucene.
 *
 * <ul>
 *   <li>A keyword is a term without frequencies or norms, and a sorted-set doc value.
 *   <li>An IP address is held like a keyword, as the term that {@link IpAddress} gives.
 *   <li>Text is analysed into terms with frequencies and norms, and has no doc values.
 *   <li>Any other value is <em>encoded</em> as a long that sorts as the value does, and is a
 *       sorted-numeric doc value. Numbers and dates are also a {@code LongPoint} of that same long.
 *       A date is epoch milliseconds. A boolean is 0 or 1, indexed as the term F or T.
 * </ul>
 */
public enum FieldType {
  KEYWORD,
  TEXT,
  IP,
  LONG,
  INTEGER,
  SHORT,
  BYTE,
  FLOAT,
  DOUBLE,
  DATE,
  BOOLEAN;

  /** The type with this name in a mapping. */
  public static FieldType named(String name) {
    for (FieldType type : values()) {
      if (type.toString().equals(name)) {
        return type;
      }
    }
    throw new InvalidInputException(
        "unknown or unsupported field type [" + name + "]; supported: " + List.of(values()));
  }

  /** Whether values are strings, as opposed to encoded longs. */
  public boolean isString() {
    return this == KEYWORD || this == TEXT || this == IP;
  }

  /** The term under which a string is indexed, unless it is analysed. */
  public String term(String text) {
    return this == IP ? IpAddress.term(text) : text;
  }

  /** The string that a term stands for. */
  public String text(String term) {
    return this == IP ? IpAddress.text(term) : term;
  }

  public boolean isFloatingPoint() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Whether the index holds points, as opposed to terms. */
  public boolean hasPoints() {
    return !isString() && this != BOOLEAN;
  }

  /** The number that an encoded value stands for. */
  public double toDouble(long encoded) {
    return switch (this) {
      case FLOAT -> NumericUtils.sortableIntToFloat((int) encoded);
      case DOUBLE -> NumericUtils.sortableLongToDouble(encoded);
      default -> (double) encoded;
    };
  }

  /** Encodes a number, first narrowing it to this type as a cast would. */
  public long fromDouble(double value) {
    return switch (this) {
      case FLOAT -> NumericUtils.floatToSortableInt((float) value);
      case DOUBLE -> NumericUtils.doubleToSortableLong(value);
      default -> (long) value;
    };
  }

  /** Every encoding of a floating-point number, ascending. Zero has two, which are adjacent. */
  public long[] encodingsOf(double value) {
    return value == 0
        ? new long[] {fromDouble(-0.0), fromDouble(0.0)}
        : new long[] {fromDouble(value)};
  }

  /** Whether a whole number is within this type's range. */
  public boolean holds(long value) {
    return switch (this) {
      case INTEGER -> value == (int) value;
      case SHORT -> value == (short) value;
      case BYTE -> value == (byte) value;
      default -> true;
    };
  }

  /** The name in a mapping. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
