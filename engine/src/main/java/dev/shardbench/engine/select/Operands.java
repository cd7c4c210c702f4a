package dev.shardbench.engine.select;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a request's literals and a parent's values into operands of a column's own type. */
final class Operands {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?([eE][-+]?\\d{1,3})?");
  private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999Z");
  private static final DateTimeFormatter DATE_OR_TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .appendOffsetId()
          .optionalEnd()
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, ZoneOffset.UTC.getTotalSeconds())
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Operands() {}

  /** A literal as a value that compares with a column of this type. */
  static Object literal(JsonNode literal, ColumnType type, String place) {
    Object value =
        switch (type) {
          case INTEGER, DECIMAL, FLOAT, DOUBLE -> number(literal);
          case TEXT -> literal.textValue();
          case UUID ->
              literal.isTextual()
                  ? Keys.convert(literal.textValue().toLowerCase(Locale.ROOT), type)
                  : null;
          case BOOLEAN -> literal.isBoolean() ? literal.booleanValue() : null;
          case TIMESTAMP -> instant(literal);
        };
    if (value == null) {
      String hint =
          type == ColumnType.TIMESTAMP ? ", such as 2024-01-31 or 2024-01-31T09:30:00Z" : "";
      throw SelectParser.refusal(
          place,
          literal.isNull()
              ? "no value compares with null"
              : literal + " is not a value for a column of type " + type + hint);
    }
    return value;
  }

  /** Whether {@link #loosest} selects no more rows than the condition itself does. */
  static boolean isExact(Operator operator, Collection<Object> values, ColumnType type) {
    return isEquality(operator)
        || (values.size() == 1 && Keys.convert(values.iterator().next(), type) != null);
  }

  static boolean isEquality(Operator operator) {
    return operator == Operator.EQ || operator == Operator.IN;
  }

  /**
   * A predicate that accepts every row that satisfies the operator for any of the values, or null
   * if no such predicate would be selective.
   */
  static @Nullable Predicate loosest(
      String column, ColumnType type, Operator operator, Collection<Object> values) {
    return switch (operator) {
      case EQ, IN -> new Predicate(column, Operator.IN, converted(values, type));
      case NE, INCLUDES ->
          isExact(operator, values, type)
              ? new Predicate(column, operator, converted(values, type))
              : null;
      case GT, GTE ->
          bound(column, type, operator, Operator.GTE, Collections.min(values, Keys::compare));
      case LT, LTE ->
          bound(column, type, operator, Operator.LTE, Collections.max(values, Keys::compare));
    };
  }

  /** The distinct values of this type that equal one of these. */
  static List<Object> converted(Collection<Object> values, ColumnType type) {
    return Keys.convertAll(values, type).distinct().toList();
  }

  private static @Nullable Predicate bound(
      String column, ColumnType type, Operator operator, Operator inclusive, Object value) {
    Object equal = Keys.convert(value, type);
    if (equal != null) {
      return new Predicate(column, operator, equal);
    }
    // No value of the type lies between the bound and its neighbour, on whichever side that is.
    Object neighbour =
        switch (type) {
          case INTEGER ->
              value instanceof BigDecimal decimal
                  ? decimal.max(Keys.MIN_LONG).min(Keys.MAX_LONG).longValue()
                  : ((Number) value).longValue();
          case FLOAT -> Keys.widen(((Number) value).floatValue());
          case DOUBLE -> ((Number) value).doubleValue();
          default -> null;
        };
    if (neighbour == null || (value instanceof Double number && number.isNaN())) {
      return null;
    }
    return new Predicate(column, inclusive, neighbour);
  }

  private static @Nullable Object number(JsonNode literal) {
    if (literal.isIntegralNumber() && literal.canConvertToLong()) {
      return literal.longValue();
    }
    // Quoted, a decimal keeps the digits that a JSON reader would round away.
    return NUMBER.matcher(literal.asText()).matches() ? new BigDecimal(literal.asText()) : null;
  }

  private static @Nullable Instant instant(JsonNode literal) {
    try {
      Instant instant =
          literal.isIntegralNumber() && literal.canConvertToLong()
              ? Instant.ofEpochMilli(literal.longValue())
              : DATE_OR_TIME.parse(literal.asText().replace(' ', 'T'), Instant::from);
      boolean inRange = !instant.isBefore(EARLIEST) && !instant.isAfter(LATEST);
      return inRange && instant.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? instant : null;
    } catch (DateTimeException notADate) {
      return null;
    }
  }
}
