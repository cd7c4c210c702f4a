package dev.shardbench.engine.index;

import static java.util.Map.entry;

import dev.shardbench.engine.json.InvalidInputException;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/** A {@link DateTimeFormatter} pattern, or a named format that stands for one. */
record PatternDate(DateTimeFormatter parser, DateTimeFormatter printer) implements DateSyntax {
  /**
   * Plain English names, in a region that counts weeks as ISO 8601 does. A region override ({@code
   * -u-rg-}) would say it better, but the JDK resolves one through a builder that threads share.
   */
  private static final Locale ISO_WEEKS = Locale.forLanguageTag("en-LI");

  private static final Map<String, String> NAMED =
      Map.ofEntries(
          entry("basic_date", "uuuuMMdd"),
          entry("basic_date_time", "uuuuMMdd'T'HHmmss.SSSXXX"),
          entry("basic_date_time_no_millis", "uuuuMMdd'T'HHmmssXXX"),
          entry("basic_ordinal_date", "uuuuDDD"),
          entry("date", "uuuu-MM-dd"),
          entry("date_hour", "uuuu-MM-dd'T'HH"),
          entry("date_hour_minute", "uuuu-MM-dd'T'HH:mm"),
          entry("date_hour_minute_second", "uuuu-MM-dd'T'HH:mm:ss"),
          entry("date_hour_minute_second_fraction", "uuuu-MM-dd'T'HH:mm:ss.SSS"),
          entry("date_hour_minute_second_millis", "uuuu-MM-dd'T'HH:mm:ss.SSS"),
          entry("date_time", "uuuu-MM-dd'T'HH:mm:ss.SSSXXX"),
          entry("date_time_no_millis", "uuuu-MM-dd'T'HH:mm:ssXXX"),
          entry("hour", "HH"),
          entry("hour_minute", "HH:mm"),
          entry("hour_minute_second", "HH:mm:ss"),
          entry("hour_minute_second_fraction", "HH:mm:ss.SSS"),
          entry("hour_minute_second_millis", "HH:mm:ss.SSS"),
          entry("ordinal_date", "uuuu-DDD"),
          entry("time", "HH:mm:ss.SSSXXX"),
          entry("time_no_millis", "HH:mm:ssXXX"),
          entry("week_date", "YYYY-'W'ww-e"),
          entry("weekyear", "YYYY"),
          entry("weekyear_week", "YYYY-'W'ww"),
          entry("weekyear_week_day", "YYYY-'W'ww-e"),
          entry("year", "uuuu"),
          entry("year_month", "uuuu-MM"),
          entry("year_month_day", "uuuu-MM-dd"));

  static PatternDate of(String name) {
    String named = NAMED.get(name.replaceFirst("^strict_", ""));
    if (named != null) {
      return new PatternDate(namedParser(name, named), namedPrinter(name, named));
    }
    try {
      if (name.isBlank()) {
        throw new IllegalArgumentException("it is empty");
      }
      DateTimeFormatter formatter =
          DateTimeFormatter.ofPattern(name, Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
      return new PatternDate(formatter, formatter);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException(
          "[" + name + "] is neither a supported date format nor a pattern: " + e.getMessage());
    }
  }

  private static DateTimeFormatter namedPrinter(String name, String pattern) {
    if (name.startsWith("basic_date")) {
      // These print a year past 9999 with no plus sign.
      return new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4, 10, SignStyle.NORMAL)
          .appendPattern(pattern.substring("uuuu".length()))
          .toFormatter(ISO_WEEKS);
    }
    // This one alone prints the name of a zone where the others print its offset.
    String printed = name.equals("date_time_no_millis") ? pattern.replace("XXX", "VV") : pattern;
    return DateTimeFormatter.ofPattern(printed, ISO_WEEKS);
  }

  /** A named format reads any length of fraction and any style of offset. */
  private static DateTimeFormatter namedParser(String name, String pattern) {
    boolean strict = name.startsWith("strict_");
    String start = pattern.replace(".SSS", "").replace("XXX", "");
    boolean separated = start.contains("-") || start.contains(":");
    DateTimeFormatterBuilder builder =
        new DateTimeFormatterBuilder()
            .appendPattern(separated && !strict ? start.replaceAll("([MdHms])\\1", "$1") : start);
    if (pattern.contains(".SSS")) {
      // This one alone needs no fraction.
      builder.appendFraction(
          ChronoField.NANO_OF_SECOND, name.equals("strict_date_time") ? 0 : 1, 9, true);
    }
    if (pattern.endsWith("XXX")) {
      builder.parseLenient().appendOffset("+HH", "Z");
    }
    return builder.toFormatter(ISO_WEEKS).withResolverStyle(ResolverStyle.STRICT);
  }

  @Override
  public OptionalLong parse(String text, ZoneId zone, boolean roundUp) {
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor written = parser.parseUnresolved(text, position);
    if (written == null || position.getIndex() < text.length()) {
      return OptionalLong.empty();
    }
    TemporalAccessor parsed = parser.parse(text);
    ZoneId actual = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone);
    LocalTime time = time(parsed, written, roundUp);
    return OptionalLong.of(date(parsed).atTime(time).atZone(actual).toInstant().toEpochMilli());
  }

  private LocalDate date(TemporalAccessor parsed) {
    LocalDate complete = parsed.query(TemporalQueries.localDate());
    if (complete != null) {
      return complete;
    }
    WeekFields weeks = WeekFields.of(parser.getLocale());
    if (parsed.isSupported(weeks.weekBasedYear())) {
      return LocalDate.of(part(parsed, weeks.weekBasedYear(), 0), 7, 1)
          .with(weeks.weekOfWeekBasedYear(), part(parsed, weeks.weekOfWeekBasedYear(), 1))
          .with(weeks.dayOfWeek(), 1);
    }
    int year = part(parsed, ChronoField.YEAR, part(parsed, ChronoField.YEAR_OF_ERA, 1970));
    if (parsed.isSupported(ChronoField.DAY_OF_YEAR)) {
      return LocalDate.ofYearDay(year, part(parsed, ChronoField.DAY_OF_YEAR, 1));
    }
    int firstMonth = part(parsed, IsoFields.QUARTER_OF_YEAR, 1) * 3 - 2;
    return LocalDate.of(
        year,
        part(parsed, ChronoField.MONTH_OF_YEAR, firstMonth),
        part(parsed, ChronoField.DAY_OF_MONTH, 1));
  }

  private static LocalTime time(
      TemporalAccessor parsed, TemporalAccessor written, boolean roundUp) {
    LocalTime last = roundUp ? LocalTime.MAX : LocalTime.MIN;
    return LocalTime.of(
        part(parsed, ChronoField.HOUR_OF_DAY, last.getHour()),
        part(written, ChronoField.MINUTE_OF_HOUR, last.getMinute()),
        part(written, ChronoField.SECOND_OF_MINUTE, last.getSecond()),
        part(written, ChronoField.NANO_OF_SECOND, last.getNano()));
  }

  private static int part(TemporalAccessor parsed, TemporalField field, int fallback) {
    return parsed.isSupported(field) ? Math.toIntExact(parsed.getLong(field)) : fallback;
  }

  @Override
  public String format(long millis, ZoneId zone) {
    return printer.format(Instant.ofEpochMilli(millis).atZone(zone));
  }
}
