package dev.shardbench.engine.index;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * An ISO 8601 date in which all but the year is optional. It is read and written by hand, since
 * nearly every date that is loaded or returned comes through here and {@link DateTimeFormatter}
 * costs ten times as much.
 *
 * @param strict whether each part needs its leading zeros
 */
record IsoDate(boolean strict) implements DateSyntax {
  private static final DateTimeFormatter PRINTER =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);

  @Override
  public OptionalLong parse(String text, ZoneId zone, boolean roundUp) {
    Cursor cursor = new Cursor(text);
    int width = strict ? 2 : 1;
    int year = (cursor.skip('-') ? -1 : 1) * (strict ? cursor.digits(4, 4) : cursor.digits(1, 9));
    int month = cursor.skip('-') ? cursor.digits(width, 2) : 1;
    int day = cursor.skip('-') ? cursor.digits(width, 2) : 1;
    int hour = roundUp ? 23 : 0;
    int minute = roundUp ? 59 : 0;
    int second = minute;
    int millis = roundUp ? 999 : 0;
    if (cursor.skip('T') && !cursor.atEnd()) {
      hour = cursor.digits(width, 2);
      if (cursor.skip(':')) {
        minute = cursor.digits(width, 2);
        if (cursor.skip(':')) {
          second = cursor.digits(width, 2);
          if (cursor.skip('.') || cursor.skip(',')) {
            millis = cursor.fractionInMillis();
          }
        }
      }
      if (cursor.matched && !cursor.atEnd()) {
        zone = cursor.zone();
      }
    }
    if (!cursor.matched || !cursor.atEnd()) {
      return OptionalLong.empty();
    }
    LocalDateTime local = LocalDateTime.of(year, month, day, hour, minute, second);
    long seconds =
        zone instanceof ZoneOffset offset
            ? local.toEpochSecond(offset)
            : local.atZone(zone).toEpochSecond();
    return OptionalLong.of(Math.multiplyExact(seconds, 1000) + millis);
  }

  @Override
  public String format(long millis, ZoneId zone) {
    ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(zone);
    if (time.getYear() < 0
        || time.getYear() > 9999
        || time.getOffset().getTotalSeconds() % 60 != 0) {
      return PRINTER.format(time);
    }
    char[] text = "0000-00-00T00:00:00.000".toCharArray();
    putDigits(time.getYear(), text, 4);
    putDigits(time.getMonthValue(), text, 7);
    putDigits(time.getDayOfMonth(), text, 10);
    putDigits(time.getHour(), text, 13);
    putDigits(time.getMinute(), text, 16);
    putDigits(time.getSecond(), text, 19);
    putDigits(time.getNano() / 1_000_000, text, 23);
    return new String(text) + time.getOffset().getId();
  }

  private static void putDigits(int number, char[] text, int end) {
    for (int left = number, at = end - 1; left > 0; left /= 10) {
      text[at--] = (char) ('0' + left % 10);
    }
  }

  private static final class Cursor {
    private final String text;
    private int position;
    private boolean matched = true;

    Cursor(String text) {
      this.text = text;
    }

    boolean atEnd() {
      return position == text.length();
    }

    boolean skip(char expected) {
      boolean found = !atEnd() && text.charAt(position) == expected;
      position += found ? 1 : 0;
      return found;
    }

    int digits(int minDigits, int maxDigits) {
      int start = position;
      int value = 0;
      while (!atEnd() && position - start < maxDigits) {
        int digit = text.charAt(position) - '0';
        if (digit < 0 || digit > 9) {
          break;
        }
        value = value * 10 + digit;
        position++;
      }
      matched &= position - start >= minDigits;
      return value;
    }

    int fractionInMillis() {
      int start = position;
      int nanos = digits(1, 9);
      for (int length = position - start; length < 9; length++) {
        nanos *= 10;
      }
      return nanos / 1_000_000;
    }

    ZoneId zone() {
      if (skip('Z') && atEnd()) {
        return ZoneOffset.UTC;
      }
      int start = text.charAt(position - 1) == 'Z' ? position - 1 : position;
      position = text.length();
      return ZoneId.of(text.substring(start));
    }
  }
}
