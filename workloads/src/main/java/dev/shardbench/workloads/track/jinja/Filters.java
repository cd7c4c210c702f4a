package dev.shardbench.workloads.track.jinja;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.hubspot.jinjava.objects.date.StrftimeFormatter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The filters and tests that a template may use, as Jinja and Rally define them. Jinjava's own
 * differ in silence: its {@code default} turns a number into text, for one.
 */
final class Filters {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
  private static final String USUAL_DATE = "%d-%m-%Y";
  private static final String ISO_DATE = "%Y-%m-%d";

  private Filters() {}

  static @Nullable Object apply(String name, @Nullable Object value, Arguments with) {
    return switch (name) {
      case "default", "d" ->
          value == null || (Values.isTrue(with.get(1, "boolean", false)) && !Values.isTrue(value))
              ? with.get(0, "default_value", "")
              : value;
      case "tojson" -> json(value);
      case "safe", "string" -> Values.text(value);
      case "lower" -> Values.text(value).toLowerCase(Locale.ROOT);
      case "upper" -> Values.text(value).toUpperCase(Locale.ROOT);
      case "trim" -> Values.text(value).strip();
      case "replace" -> replace(Values.text(value), with);
      case "format" -> format(Values.text(value), with);
      case "int" -> parsed(value).<Object>map(Number::longValue).orElse(with.get(0, "default", 0L));
      case "float" ->
          parsed(value).<Object>map(Number::doubleValue).orElse(with.get(0, "default", 0.0));
      case "abs" -> Values.compare(value, 0L) < 0 ? Values.calculate("-", 0L, value) : value;
      case "round" ->
          round(
              Values.number(value),
              (int) with.whole(0, "precision", 0),
              with.text(1, "method", "common"));
      case "days_ago" -> {
        String format = with.text(1, "date_format", USUAL_DATE);
        yield Math.floorDiv(
            Duration.between(date(value, format), date(with.get(0), format)).toSeconds(), 86_400);
      }
      case "get_start_date" ->
          StrftimeFormatter.format(date(value, USUAL_DATE), with.text(0, "date_format", ISO_DATE));
      case "get_end_date" ->
          StrftimeFormatter.format(
              date(value, USUAL_DATE).plusDays(with.whole(0, "duration_days", 1)),
              with.text(1, "date_format", ISO_DATE));
      default -> onList(name, value, with);
    };
  }

  private static @Nullable Object onList(String name, @Nullable Object value, Arguments with) {
    if (!name.matches("list|length|count|first|last|min|max|sum|join|map|select|reject")) {
      throw new IllegalArgumentException("the filter '" + name + "' is not supported");
    }
    if (!with.named().isEmpty()) {
      throw new IllegalArgumentException(
          "'" + name + "' is not supported with " + with.named().keySet());
    }
    List<@Nullable Object> items = Values.list(value);
    String inner = with.text(0, "", "");
    return switch (name) {
      case "list" -> items;
      case "length", "count" -> (long) items.size();
      case "first", "last" ->
          items.isEmpty() ? null : items.get(name.equals("first") ? 0 : items.size() - 1);
      case "min" -> items.stream().min(Values::compare).orElse(null);
      case "max" -> items.stream().max(Values::compare).orElse(null);
      case "sum" -> items.stream().reduce(0L, (total, item) -> Values.calculate("+", total, item));
      case "join" -> Values.joined(items, inner);
      case "map" -> {
        items.replaceAll(item -> apply(inner, item, with.rest()));
        yield items;
      }
      default -> {
        items.removeIf(
            item ->
                name.equals("reject")
                    == (inner.isEmpty() ? Values.isTrue(item) : test(inner, item, with.rest())));
        yield items;
      }
    };
  }

  static boolean test(String name, @Nullable Object value, Arguments with) {
    return switch (name) {
      case "defined" -> value != null;
      case "undefined" -> value == null;
      case "none" -> Values.None.NONE.equals(value);
      case "true", "false" -> Boolean.valueOf(name).equals(value);
      case "boolean" -> value instanceof Boolean;
      case "string" -> value instanceof String;
      case "number" -> Values.isNumber(value);
      case "integer" -> value instanceof Number && !(value instanceof Double);
      case "float" -> value instanceof Double;
      case "mapping" -> value instanceof Map;
      case "iterable", "sequence" ->
          value instanceof String || value instanceof Map || value instanceof List;
      case "equalto", "eq", "==" -> Values.areEqual(value, with.get(0));
      case "ne", "!=" -> !Values.areEqual(value, with.get(0));
      case "in" -> Values.contains(with.get(0), value);
      case "even", "odd" -> Values.isTrue(Values.calculate("%", value, 2L)) == name.equals("odd");
      case "divisibleby" -> !Values.isTrue(Values.calculate("%", value, with.get(0)));
      default -> throw new IllegalArgumentException("the test '" + name + "' is not supported");
    };
  }

  static String json(@Nullable Object value) {
    if (value == null) {
      throw Values.expected("a value to write as JSON", null);
    }
    try {
      // Its text is bounded, so this bounds a list that holds itself or doubles at each level.
      Values.requireSize(Values.text(value).length());
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw Values.expected("a value to write as JSON", value);
    }
  }

  static String replace(String text, Arguments with) {
    String old = with.text(0, "old", "");
    return Values.joined(List.of(text.split(Pattern.quote(old), -1)), with.text(1, "new", ""));
  }

  private static String format(String pattern, Arguments with) {
    if (!pattern.matches("(?s)([^%]|%%|%-?\\d{0,2}(\\.\\d\\d?)?[sdf])*+")) {
      throw Values.expected("a format with %s, %d and %f", pattern);
    }
    return String.format(
        Locale.ROOT,
        pattern,
        with.positional().stream()
            .map(each -> each instanceof Number ? each : Values.text(each))
            .toArray());
  }

  private static Optional<Number> parsed(@Nullable Object value) {
    if (value == null) {
      throw Values.expected("a number or a text", null);
    }
    if (Values.isNumber(value)) {
      return Optional.of(Values.number(value));
    }
    String text = Values.text(value).strip();
    return Optional.of(text)
        .filter(any -> text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?"))
        .map(BigDecimal::new);
  }

  private static Object round(Number value, int digits, String method) {
    if (value instanceof Long && method.equals("common")) {
      return value;
    }
    RoundingMode mode =
        switch (method) {
          case "ceil" -> RoundingMode.CEILING;
          case "floor" -> RoundingMode.FLOOR;
          default -> RoundingMode.HALF_EVEN;
        };
    return new BigDecimal(value.doubleValue()).setScale(Math.min(digits, 20), mode).doubleValue();
  }

  /** A number is seconds since 1970. */
  private static ZonedDateTime date(@Nullable Object value, String format) {
    return value instanceof String text
        ? LocalDate.parse(
                text, StrftimeFormatter.toDateTimeFormatter(format).withLocale(Locale.ROOT))
            .atStartOfDay(ZoneOffset.UTC)
        : Instant.ofEpochSecond(Values.number(value).longValue()).atZone(ZoneOffset.UTC);
  }
}
