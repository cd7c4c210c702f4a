package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/** Named formats and patterns, joined by {@code ||}. Any of them reads; the first writes. */
public record DateFormat(String name, List<DateSyntax> alternatives) {
  public static final DateFormat DEFAULT = of("strict_date_optional_time||epoch_millis");
  public static final DateFormat EPOCH_MILLIS = of("epoch_millis");

  public static DateFormat of(String format) {
    return new DateFormat(
        format, Arrays.stream(format.split("\\|\\|", -1)).map(DateSyntax::of).toList());
  }

  /** Epoch milliseconds of a date in a document, which is in UTC unless it names a zone. */
  public long parse(String text) {
    return parse(text, ZoneOffset.UTC, false);
  }

  /**
   * Epoch milliseconds of a date.
   *
   * @param zone applies unless the text names one
   * @param roundUp whether missing parts of the time of day take their last value, not their first
   */
  public long parse(String text, ZoneId zone, boolean roundUp) {
    String cause = "";
    for (DateSyntax syntax : alternatives) {
      try {
        OptionalLong millis = syntax.parse(text, zone, roundUp);
        if (millis.isPresent()) {
          return millis.getAsLong();
        }
      } catch (DateTimeException | ArithmeticException e) {
        cause = ": " + e.getMessage();
      }
    }
    throw new InvalidInputException(
        "[" + text + "] is not a date in the format [" + name + "]" + cause);
  }

  public String format(long millis, ZoneId zone) {
    return alternatives.get(0).format(millis, zone);
  }

  @Override
  public String toString() {
    return name;
  }
}
