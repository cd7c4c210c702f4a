package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates of a request, such as {@code now-1d/d} and {@code 2021-03-01||+1M}. */
public record DateMath(DateFormat format, ZoneId zone, Instant now) {
  private static final Pattern STEP = Pattern.compile("(?:/|([+-])(\\d{0,9}))([yMwdhHms])");

  /** Reads the {@code time_zone} of a request. */
  public static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new InvalidInputException("unknown time zone [" + name + "]");
    }
  }

  /**
   * Epoch milliseconds.
   *
   * @param roundUp whether rounding gives the last millisecond of its unit, as gt and lte need
   */
  public long resolve(String text, boolean roundUp) {
    if (text.startsWith("now")) {
      return apply(now, text.substring("now".length()), roundUp);
    }
    int bars = text.indexOf("||");
    if (bars < 0) {
      return format.parse(text, zone, roundUp);
    }
    Instant anchor = Instant.ofEpochMilli(format.parse(text.substring(0, bars), zone, false));
    return apply(anchor, text.substring(bars + 2), roundUp);
  }

  private long apply(Instant anchor, String steps, boolean roundUp) {
    try {
      ZonedDateTime time = anchor.atZone(zone);
      Matcher step = STEP.matcher(steps);
      for (int at = 0; at < steps.length(); at = step.end()) {
        if (!step.region(at, steps.length()).lookingAt()) {
          throw new InvalidInputException(
              "[" + steps + "] is not date math; write steps such as +1d, -2M or /h");
        }
        ChronoUnit unit = unit(step.group(3).charAt(0));
        if (step.group(1) == null) {
          ZonedDateTime start = floor(time, unit);
          time = roundUp ? start.plus(1, unit).minus(1, ChronoUnit.MILLIS) : start;
        } else {
          String amount = step.group(2).isEmpty() ? "1" : step.group(2);
          time = time.plus(Long.parseLong(step.group(1) + amount), unit);
        }
      }
      return time.toInstant().toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new InvalidInputException("the date math [" + steps + "] leaves the range of dates");
    }
  }

  private static ZonedDateTime floor(ZonedDateTime time, ChronoUnit unit) {
    return switch (unit) {
      case YEARS -> time.withDayOfYear(1).with(LocalTime.MIN);
      case MONTHS -> time.withDayOfMonth(1).with(LocalTime.MIN);
      case WEEKS -> time.with(DayOfWeek.MONDAY).with(LocalTime.MIN);
      default -> time.truncatedTo(unit);
    };
  }

  private static ChronoUnit unit(char letter) {
    return switch (letter) {
      case 'y' -> ChronoUnit.YEARS;
      case 'M' -> ChronoUnit.MONTHS;
      case 'w' -> ChronoUnit.WEEKS;
      case 'd' -> ChronoUnit.DAYS;
      case 'm' -> ChronoUnit.MINUTES;
      case 's' -> ChronoUnit.SECONDS;
      default -> ChronoUnit.HOURS;
    };
  }
}
