package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One field of a mapping.
 *
 * @param name the full dotted name, which is also its name in Lucene
 * @param sourcePath where its values are in a document: its name, or for a multi-field its parent's
 * @param scored false for {@code match_only_text}, where every term and phrase scores 1
 * @param format how a date is read and written
 * @param ignoreAbove a keyword with more characters than this is left out
 * @param nullValue the text that stands in for an explicit null
 */
public record MappedField(
    String name,
    String sourcePath,
    FieldType type,
    boolean indexed,
    boolean docValues,
    boolean coerce,
    boolean scored,
    DateFormat format,
    int ignoreAbove,
    @Nullable String nullValue,
    List<MappedField> multiFields) {
  private static final int LONG_DIGITS = 19;
  private static final int MAX_NUMBER_LENGTH = 1000;

  /** A field that is mapped with a type and nothing else. */
  public static MappedField withDefaults(String name, FieldType type) {
    boolean docValues = type != FieldType.TEXT;
    int noLimit = Integer.MAX_VALUE;
    return new MappedField(
        name,
        name,
        type,
        true,
        docValues,
        true,
        true,
        DateFormat.DEFAULT,
        noLimit,
        null,
        List.of());
  }

  /** The term under which a boolean is indexed. */
  public static BytesRef booleanTerm(long encoded) {
    return new BytesRef(encoded == 0 ? "F" : "T");
  }

  /** Refuses this field for sorting, aggregating or joining unless it has doc values. */
  public MappedField requireDocValues(String path) {
    if (docValues) {
      return this;
    }
    String advice =
        type == FieldType.TEXT
            ? "is text, which has no doc values; use a keyword field such as [" + name + ".keyword]"
            : "is mapped with doc_values: false";
    throw new InvalidInputException(path, "field [" + name + "] " + advice);
  }

  /** Encodes a value that is not a string, as it would be indexed. A fraction is cut off. */
  public long encode(String text) {
    return switch (type) {
      case KEYWORD, TEXT, IP -> throw new IllegalStateException(name + " holds strings");
      case DATE -> format.parse(text);
      case BOOLEAN -> encodeBoolean(text);
      case FLOAT, DOUBLE -> encodeFloatingPoint(text);
      case LONG, INTEGER, SHORT, BYTE -> encodeWhole(text);
    };
  }

  /** Parses a number. A huge or tiny one is replaced by one that compares alike with every long. */
  public BigDecimal decimal(String text) {
    if (text.length() > MAX_NUMBER_LENGTH) {
      throw notOfType(text);
    }
    try {
      BigDecimal value = new BigDecimal(text.trim());
      // Rounding a number such as 1e999999999 would take minutes.
      long magnitude = (long) value.precision() - value.scale();
      if (magnitude > LONG_DIGITS) {
        return BigDecimal.valueOf(value.signum(), -LONG_DIGITS);
      }
      return magnitude < 0 ? BigDecimal.valueOf(value.signum(), 1) : value;
    } catch (NumberFormatException e) {
      throw notOfType(text);
    }
  }

  private long encodeBoolean(String text) {
    return switch (text) {
      case "true" -> 1;
      case "false", "" -> 0;
      default -> throw notOfType(text);
    };
  }

  private long encodeFloatingPoint(String text) {
    try {
      double value = type == FieldType.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
      if (!Double.isFinite(value)) {
        throw outOfRange(text);
      }
      return type.fromDouble(value);
    } catch (NumberFormatException e) {
      throw notOfType(text);
    }
  }

  private long encodeWhole(String text) {
    BigDecimal exact = decimal(text);
    BigDecimal whole = exact.setScale(0, RoundingMode.DOWN);
    if (!coerce && whole.compareTo(exact) != 0) {
      throw notOfType(text);
    }
    if (whole.toBigInteger().bitLength() >= Long.SIZE || !type.holds(whole.longValue())) {
      throw outOfRange(text);
    }
    return whole.longValue();
  }

  private InvalidInputException notOfType(String text) {
    return new InvalidInputException("[" + text + "] is not a value of type " + type);
  }

  private InvalidInputException outOfRange(String text) {
    return new InvalidInputException("[" + text + "] is out of range for type " + type);
  }
}
