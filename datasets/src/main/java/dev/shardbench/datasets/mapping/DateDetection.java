package dev.shardbench.datasets.mapping;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which strings dynamic mapping takes for dates, and the field that it makes for them. */
public final class DateDetection {
  private static final String ISO_NAME = "strict_date_optional_time";
  private static final List<String> DEFAULT_FORMATS =
      List.of(ISO_NAME, "yyyy/MM/dd HH:mm:ss||yyyy/MM/dd||epoch_millis");
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4})-(0[1-9]|1[0-2])(?:-(\\d\\d)(?:T(?:(?:[01]\\d|2[0-3])"
              + "(?::[0-5]\\d(?::[0-5]\\d(?:[.,]\\d{1,9})?)?)?"
              + "(?:Z|UTC|[+-](?:0\\d|1[0-8])(?::?[0-5]\\d)?)?)?)?)?");

  /** A date such as 03/04/2021, whose day and month stand in the order of some locale. */
  public static final Pattern LOCAL =
      Pattern.compile(
          "\\d{1,2}([/-]\\d{1,2}[/-](\\d{2}|\\d{4})|\\.\\d{1,2}\\.\\d{4})([ T]\\d.{0,20})?");

  public static final String LOCAL_ADVICE =
      "is ambiguous as a date; map it as a date with a format, such as dd/MM/yyyy, or as keyword";

  /** A server's name for a format says which parts of a date and of a time it has. */
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<strict>strict_)?(?<basic>basic_)?"
              + "(?<day>(?:ordinal_|week_)?date|weekyear(?:_week(?:_day)?)?|year(?:_month(?:_day)?)?)?_?"
              + "(?<t>t_)?(?<time>time(?:_no_millis)?|hour(?:_minute(?:_second(?:_millis|_fraction)?)?)?)?");

  private record Format(String name, Predicate<String> accepts) {}

  private final List<Format> formats = new ArrayList<>();

  DateDetection(JsonNode mapping) {
    if (!mapping.path("date_detection").asBoolean(true)) {
      return;
    }
    JsonNode given = mapping.path("dynamic_date_formats");
    for (String name : given.isMissingNode() ? DEFAULT_FORMATS : Mapping.texts(given)) {
      Predicate<String> accepts =
          Pattern.compile("\\|\\|")
              .splitAsStream(name)
              .map(DateDetection::parser)
              .reduce(text -> false, Predicate::or);
      formats.add(new Format(name, accepts));
    }
  }

  /** Whether the default date format reads the text. A bare year counts as a number instead. */
  public static boolean isIsoDate(String text) {
    Matcher date = ISO.matcher(text);
    return date.matches()
        && (date.group(3) == null
            || YearMonth.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)))
                .isValidDay(Integer.parseInt(date.group(3))));
  }

  Optional<ObjectNode> field(String text) {
    for (Format format : formats) {
      if (format.accepts().test(text)) {
        ObjectNode field = JsonNodeFactory.instance.objectNode().put("type", "date");
        return Optional.of(
            format.name().equals(ISO_NAME) ? field : field.put("format", format.name()));
      }
    }
    return Optional.empty();
  }

  private static Pattern namedSyntax(Matcher name) {
    boolean basic = name.group("basic") != null;
    boolean strict = name.group("strict") != null;
    String day = requireNonNullElse(name.group("day"), "");
    String time = requireNonNullElse(name.group("time"), "");
    String zero = strict || basic ? "0" : "0?";
    String dash = basic ? "" : "-";
    String month = dash + "(" + zero + "[1-9]|1[0-2])";
    String dayOfMonth = dash + "(" + zero + "[1-9]|[12]\\d|3[01])";
    String week = dash + "W(" + zero + "[1-9]|[1-4]\\d|5[0-3])";
    String dayPart =
        switch (day) {
          case "year_month_day" -> month + dayOfMonth;
          case "date" ->
              strict || basic || !time.isEmpty()
                  ? month + dayOfMonth
                  : month + "(" + dayOfMonth + ")?";
          case "year_month" -> month;
          case "ordinal_date" -> dash + "[0-3]\\d\\d";
          case "week_date", "weekyear_week_day" -> week + dash + "[1-7]";
          case "weekyear_week" -> week;
          default -> "";
        };
    String hour = "(" + zero + "\\d|1\\d|2[0-3])";
    String sixtieth = (basic ? "" : ":") + "(" + zero + "\\d|[1-5]\\d)";
    String seconds = hour + sixtieth + sixtieth;
    String fraction = "(\\.\\d{1,9})";
    String zone = "(Z|[+-]\\d\\d(:?\\d\\d)?)";
    String timePart =
        switch (time) {
          case "" -> "";
          case "time" ->
              seconds + fraction + (name.group().equals("strict_date_time") ? "?" : "") + zone;
          case "time_no_millis" ->
              name.group().equals("date_time_no_millis")
                  ? hour + "(" + sixtieth + "){1,2}" + zone + "?"
                  : seconds + zone;
          case "hour" -> hour;
          case "hour_minute" -> hour + sixtieth;
          case "hour_minute_second" -> seconds;
          default -> seconds + fraction;
        };
    boolean separated = name.group("t") != null || (!day.isEmpty() && !time.isEmpty());
    return Pattern.compile(
        (day.isEmpty() ? "" : "\\d{4}") + dayPart + (separated ? "T" : "") + timePart);
  }

  private static Predicate<String> parser(String format) {
    if (format.matches("(strict_)?date_optional_time(_nanos)?|iso8601|rfc3339_lenient")) {
      return DateDetection::isIsoDate;
    }
    if (format.startsWith("epoch_")) {
      return text -> false; // Numbers are never detected as dates.
    }
    Matcher named = NAMED.matcher(format);
    if (named.matches() && (named.group("day") != null || named.group("time") != null)) {
      return namedSyntax(named).asMatchPredicate();
    }
    DateTimeFormatter formatter;
    try {
      formatter =
          DateTimeFormatter.ofPattern(format.replace('y', 'u'), Locale.ROOT)
              .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'" + format + "' in dynamic_date_formats is neither a named format nor a pattern", e);
    }
    return text -> {
      try {
        return formatter.parse(text) != null;
      } catch (DateTimeParseException e) {
        return false;
      }
    };
  }
}
