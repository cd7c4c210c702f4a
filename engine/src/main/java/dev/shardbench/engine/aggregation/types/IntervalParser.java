package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.rounding.DateInterval;
import dev.shardbench.engine.json.JsonValue;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the interval and the offset of a {@code date_histogram}. */
final class IntervalParser {
  private static final Pattern DURATION = Pattern.compile("([+-]?\\d{1,15})\\s*(ms|s|m|h|d)");

  /** Far beyond any use, and small enough that sums of instants and durations cannot overflow. */
  private static final double MAX_DURATION_MILLIS = 1e15;

  private IntervalParser() {}

  static DateInterval calendar(JsonValue json) {
    return switch (json.text()) {
      case "second", "1s" -> new DateInterval.Fixed(1000, true);
      case "minute", "1m" -> new DateInterval.Fixed(60_000, true);
      case "hour", "1h" -> new DateInterval.Fixed(3_600_000, true);
      case "day", "1d" -> DateInterval.Calendar.DAY;
      case "week", "1w" -> DateInterval.Calendar.WEEK;
      case "month", "1M" -> DateInterval.Calendar.MONTH;
      case "quarter", "1q" -> DateInterval.Calendar.QUARTER;
      case "year", "1y" -> DateInterval.Calendar.YEAR;
      default ->
          throw json.expected(
              "second, minute, hour, day, week, month, quarter or year (multiples go in [fixed_interval])");
    };
  }

  static DateInterval fixed(JsonValue json) {
    long millis = duration(json);
    if (millis <= 0) {
      throw json.expected("a duration above 0");
    }
    return new DateInterval.Fixed(millis, false);
  }

  static long offset(JsonValue json) {
    return json.node().isNumber() ? scaled(json, json.wholeNumber(), 1) : duration(json);
  }

  /** A capital M would be a month, which has no fixed length. */
  private static long duration(JsonValue json) {
    Matcher matcher = DURATION.matcher(json.text().trim().toLowerCase(Locale.ROOT));
    if (json.text().trim().endsWith("M") || !matcher.matches()) {
      throw json.expected("a whole number of ms, s, m, h or d, such as 90m");
    }
    long unit =
        switch (matcher.group(2)) {
          case "ms" -> 1;
          case "s" -> 1000;
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          default -> DateInterval.DAY_MILLIS;
        };
    return scaled(json, Long.parseLong(matcher.group(1)), unit);
  }

  private static long scaled(JsonValue json, long amount, long unit) {
    if (Math.abs((double) amount * (double) unit) > MAX_DURATION_MILLIS) {
      throw json.expected("a duration of less than 30,000 years");
    }
    return amount * unit;
  }
}
