package dev.shardbench.datasets.grow;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value as a number, and the way to write another number like it.
 *
 * @param step the smallest difference that it can show
 */
record Notation(double value, double step, DoubleFunction<String> writer) {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,19}(\\.\\d+)?([eE][+-]?\\d{1,2})?");
  private static final Pattern DATE =
      Pattern.compile(
          "\\d{4}[-/]\\d\\d[-/]\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d([.,]\\d{1,9})?)?(Z|[+-][\\d:]{2,5})?)?");
  private static final long DAY = 86_400_000;

  static @Nullable Notation ofNumber(String text) {
    if (!NUMBER.matcher(text).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(text);
    int scale = number.scale() - Math.max(0, number.precision() - (number.scale() > 0 ? 17 : 19));
    double factor = StrictMath.pow(10, scale);
    return new Notation(
        number.doubleValue(),
        1 / factor,
        other ->
            Math.abs(other * factor) < Long.MAX_VALUE
                ? BigDecimal.valueOf(Math.round(other * factor), scale).toPlainString()
                : text);
  }

  /** In milliseconds of its own time zone, for a date that starts with its year. */
  static @Nullable Notation ofDate(String text) {
    if (!DATE.matcher(text).matches()) {
      return null;
    }
    int end = Math.min(text.length(), 10);
    while (end < text.length() && "Z+-".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    int length = end;
    double time;
    try {
      time =
          (double) LocalDate.of(read(text, 0, 4), read(text, 5, 7), read(text, 8, 10)).toEpochDay()
              * DAY;
    } catch (DateTimeException e) {
      return null;
    }
    double step =
        length > 20
            ? StrictMath.pow(10, 23 - length)
            : length > 16 ? 1000 : length > 10 ? 60_000 : DAY;
    time += length > 10 ? read(text, 11, 13) * 3_600_000.0 + read(text, 14, 16) * 60_000.0 : 0;
    time += length > 16 ? read(text, 17, 19) * 1000.0 : 0;
    time += length > 20 ? read(text, 20, length) * step : 0;
    return new Notation(time, step, other -> writeDate(text, length, step, other));
  }

  private static int read(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  private static String writeDate(String like, int length, double step, double time) {
    char[] text = like.toCharArray();
    long seconds = (long) Math.floor(time / 1000);
    LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(seconds, 86_400));
    int second = Math.floorMod(seconds, 86_400);
    write(text, 0, 4, day.getYear());
    write(text, 5, 7, day.getMonthValue());
    write(text, 8, 10, day.getDayOfMonth());
    write(text, 11, Math.min(length, 13), second / 3600);
    write(text, 14, Math.min(length, 16), second / 60 % 60);
    write(text, 17, Math.min(length, 19), second % 60);
    write(text, 20, length, (int) ((time - (double) seconds * 1000) / step));
    return new String(text);
  }

  private static void write(char[] text, int from, int to, int number) {
    for (int i = to - 1, rest = number; i >= from; i--, rest /= 10) {
      text[i] = (char) ('0' + rest % 10);
    }
  }
}
