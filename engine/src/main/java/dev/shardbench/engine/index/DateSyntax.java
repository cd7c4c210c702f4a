package dev.shardbench.engine.index;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** One alternative of a {@link DateFormat}. */
interface DateSyntax {
  /** Epoch milliseconds, or nothing if the text has another shape. */
  OptionalLong parse(String text, ZoneId zone, boolean roundUp);

  String format(long millis, ZoneId zone);

  static DateSyntax of(String name) {
    return switch (name) {
      case "epoch_millis" -> new Epoch(0);
      case "epoch_second" -> new Epoch(3);
      case "strict_date_optional_time", "strict_date_optional_time_nanos", "iso8601" ->
          new IsoDate(true);
      case "date_optional_time" -> new IsoDate(false);
      default -> PatternDate.of(name);
    };
  }

  /** A count since 1970, in units of ten to the {@code scale} milliseconds. */
  record Epoch(int scale) implements DateSyntax {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,19}(\\.\\d{1,9})?");

    @Override
    public OptionalLong parse(String text, ZoneId zone, boolean roundUp) {
      if (!NUMBER.matcher(text).matches()) {
        return OptionalLong.empty();
      }
      BigDecimal count = new BigDecimal(text);
      long millis = count.movePointRight(scale).setScale(0, RoundingMode.FLOOR).longValueExact();
      return OptionalLong.of(roundUp && scale > 0 && count.scale() == 0 ? millis + 999 : millis);
    }

    @Override
    public String format(long millis, ZoneId zone) {
      return BigDecimal.valueOf(millis, scale).stripTrailingZeros().toPlainString();
    }
  }
}
