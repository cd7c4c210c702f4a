package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.aggregation.rounding.DateInterval;
import dev.shardbench.engine.aggregation.rounding.Rounding;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@code histogram} or a {@code date_histogram}. */
final class HistogramParser {
  private static final Pattern DURATION = Pattern.compile("([+-]?\\d{1,15})\\s*(ms|s|m|h|d)");

  /** Far beyond any use, and small enough that sums of instants and durations cannot overflow. */
  private static final double MAX_DURATION_MILLIS = 1e15;

  private HistogramParser() {}

  static Definition ofNumbers(JsonValue json, List<AggregationRequest> children) {
    JsonObject body = body(json, "interval");
    JsonValue interval = body.required("interval");
    if (interval.number() <= 0) {
      throw interval.expected("a number above 0");
    }
    checkNumericBounds(body);
    double offset = body.optional("offset").map(JsonValue::number).orElse(0.0);
    return new Definition.Histogram(
        DefinitionParser.source(body), interval.number(), offset, axis(body, children));
  }

  static Definition ofDates(JsonValue json, List<AggregationRequest> children) {
    JsonObject body = body(json, "time_zone", "calendar_interval", "fixed_interval");
    if (body.has("calendar_interval") == body.has("fixed_interval")) {
      throw body.invalid("give exactly one of [calendar_interval] and [fixed_interval]");
    }
    DateInterval interval =
        body.has("fixed_interval")
            ? fixed(body.required("fixed_interval"))
            : calendar(body.required("calendar_interval"));
    long offset = body.optional("offset").map(HistogramParser::offset).orElse(0L);
    ValuesSource source = DefinitionParser.source(body);
    return new Definition.DateHistogram(
        source, new Rounding(interval, source.zone().normalized(), offset), axis(body, children));
  }

  /** Allows the keys that both kinds of histogram have, and those given. */
  private static JsonObject body(JsonValue json, String... ownKeys) {
    List<String> keys = new ArrayList<>(List.of("field", "missing", "format"));
    Collections.addAll(keys, ownKeys);
    Collections.addAll(
        keys, "offset", "min_doc_count", "order", "keyed", "extended_bounds", "hard_bounds");
    return json.object(keys.toArray(String[]::new));
  }

  private static Definition.Axis axis(JsonObject body, List<AggregationRequest> children) {
    return new Definition.Axis(
        body.integerAtLeast("min_doc_count", 0, 0),
        body.optional("order")
            .map(order -> OrderParser.parse(order, children))
            .orElse(BucketOrder.BY_KEY),
        body.bool("keyed", false),
        bounds(body, "extended_bounds"),
        bounds(body, "hard_bounds"));
  }

  private static Definition.Bounds bounds(JsonObject body, String key) {
    if (!body.has(key)) {
      return new Definition.Bounds(null, null);
    }
    JsonObject ends = body.required(key).object("min", "max");
    return new Definition.Bounds(
        DefinitionParser.scalar(ends, "min"), DefinitionParser.scalar(ends, "max"));
  }

  private static void checkNumericBounds(JsonObject body) {
    double extendedMin = end(body, "extended_bounds", "min");
    double extendedMax = end(body, "extended_bounds", "max");
    double hardMin = end(body, "hard_bounds", "min");
    double hardMax = end(body, "hard_bounds", "max");
    if (extendedMin > extendedMax || hardMin > hardMax) {
      throw body.invalid("the [min] of a bound cannot be above its [max]");
    }
    if (extendedMin < hardMin || extendedMax > hardMax) {
      throw body.invalid("[extended_bounds] must lie inside [hard_bounds]");
    }
  }

  /** NaN for an open end, which is neither above nor below any other. */
  private static double end(JsonObject body, String bounds, String end) {
    return body.optional(bounds)
        .flatMap(json -> json.object().optional(end))
        .map(JsonValue::number)
        .orElse(Double.NaN);
  }

  private static DateInterval calendar(JsonValue json) {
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

  private static DateInterval fixed(JsonValue json) {
    long millis = duration(json);
    if (millis <= 0) {
      throw json.expected("a duration above 0");
    }
    return new DateInterval.Fixed(millis, false);
  }

  private static long offset(JsonValue json) {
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
