package dev.shardbench.engine.source;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How values of different types compare, for every join.
 *
 * <ul>
 *   <li>Numbers compare by value, whatever their width or scale. A floating-point number stands for
 *       its shortest decimal form, so 0.1 is 0.1 in every type.
 *   <li>Text compares by code point, with no folding of case, accents or trailing spaces.
 *   <li>A UUID compares as its lower-case text, with UUIDs and with text.
 *   <li>Timestamps compare as instants. A date is its midnight in UTC.
 *   <li>No other pair compares: text is never read as a number or a date.
 * </ul>
 *
 * Two values of one type compare as equal exactly when they are {@code equals}, so a hash join
 * {@linkplain #convert converts} one side's keys to the other side's type.
 */
public final class Keys {
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  public static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
  public static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  private Keys() {}

  public static boolean comparable(ColumnType left, ColumnType right) {
    return left == right
        || (left.isNumber() && right.isNumber())
        || (isTextual(left) && isTextual(right));
  }

  /** Orders two values of comparable types. */
  public static int compare(Object left, Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    }
    if (left instanceof Number a && right instanceof Number b) {
      if (a instanceof Double && b instanceof Double) {
        return Double.compare(a.doubleValue(), b.doubleValue());
      }
      return isFinite(a) && isFinite(b)
          ? decimal(a).compareTo(decimal(b))
          : Double.compare(isFinite(a) ? 0 : a.doubleValue(), isFinite(b) ? 0 : b.doubleValue());
    }
    if (left instanceof Instant a) {
      return a.compareTo((Instant) right);
    }
    if (left instanceof Boolean a) {
      return a.compareTo((Boolean) right);
    }
    return compareText(left.toString(), right.toString());
  }

  /** Converts a comparable value to {@code target}, or gives null if no value there equals it. */
  public static @Nullable Object convert(Object value, ColumnType target) {
    return switch (target) {
      case INTEGER -> value instanceof Long ? value : toLong((Number) value);
      case DECIMAL ->
          isFinite((Number) value) ? decimal((Number) value).stripTrailingZeros() : null;
      case FLOAT -> ifEqual(widen(((Number) value).floatValue()) + 0.0, value);
      case DOUBLE -> ifEqual(((Number) value).doubleValue() + 0.0, value);
      case TEXT -> value.toString();
      case UUID -> value instanceof String text ? toUuid(text) : value;
      case BOOLEAN, TIMESTAMP -> value;
    };
  }

  /** Converts each value, and leaves out those that no value of {@code target} equals. */
  public static Stream<Object> convertAll(Collection<Object> values, ColumnType target) {
    return values.stream().map(value -> convert(value, target)).filter(Objects::nonNull);
  }

  /** The double with the same shortest decimal form: 0.1f gives 0.1. */
  public static double widen(float value) {
    return Double.parseDouble(Float.toString(value));
  }

  /** Microseconds since the epoch, rounded down. */
  public static long microseconds(Instant instant) {
    return Math.multiplyExact(instant.getEpochSecond(), 1_000_000L) + instant.getNano() / 1000;
  }

  private static boolean isTextual(ColumnType type) {
    return type == ColumnType.TEXT || type == ColumnType.UUID;
  }

  private static boolean isFinite(Number number) {
    return !(number instanceof Double value) || Double.isFinite(value);
  }

  private static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return number instanceof Double value
        ? BigDecimal.valueOf(value)
        : BigDecimal.valueOf(number.longValue());
  }

  private static @Nullable Long toLong(Number number) {
    if (!isFinite(number)) {
      return null;
    }
    BigDecimal value = decimal(number).stripTrailingZeros();
    boolean fits = value.compareTo(MIN_LONG) >= 0 && value.compareTo(MAX_LONG) <= 0;
    return fits && value.scale() <= 0 ? value.longValue() : null;
  }

  private static @Nullable UUID toUuid(String text) {
    return UUID_TEXT.matcher(text).matches() ? UUID.fromString(text) : null;
  }

  private static @Nullable Object ifEqual(Double converted, Object value) {
    return compare(converted, value) == 0 ? converted : null;
  }

  private static int compareText(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return left.length() - right.length();
  }

  /**
   * The keys as a search's {@code routing} parameter, if each has one spelling that survives there:
   * a server splits the parameter at commas, and trims the parts.
   */
  public static Optional<String> asRouting(List<Object> keys) {
    return !keys.isEmpty() && keys.stream().allMatch(Keys::isRoutable)
        ? Optional.of(keys.stream().map(Object::toString).collect(Collectors.joining(",")))
        : Optional.empty();
  }

  private static boolean isRoutable(Object key) {
    return key instanceof String text
        ? !text.isEmpty() && !text.contains(",") && text.equals(text.strip())
        : key instanceof Long;
  }
}
