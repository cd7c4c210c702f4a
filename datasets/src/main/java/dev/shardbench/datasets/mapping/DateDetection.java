package dev.shardbench.datasets.mapping;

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

  private static Predicate<String> parser(String format) {
    if (format.endsWith("date_optional_time")) {
      return DateDetection::isIsoDate;
    }
    if (format.startsWith("epoch_")) {
      return text -> false; // Numbers are never detected as dates.
    }
    DateTimeFormatter formatter;
    try {
      formatter =
          DateTimeFormatter.ofPattern(format.replace('y', 'u'), Locale.ROOT)
              .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "dynamic_date_formats takes patterns and " + ISO_NAME + ", not '" + format + "'", e);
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
