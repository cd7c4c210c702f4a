package dev.shardbench.datasets.read;

import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites unambiguous dates in ISO 8601 form. */
final class DateCells {
  private static final int DAY_LENGTH = "2021-03-04".length();
  private static final String TIME = "(?:(?: @)? (?<time>\\d\\d:\\d\\d\\S{0,20}))?";

  /** As spreadsheets write it, 4 Mar 2021, and as Kibana does, Mar 4, 2021 @ 10:00:00.000. */
  private static final List<Pattern> WITH_MONTH_NAME =
      List.of(
          Pattern.compile("(?<day>\\d\\d?)[ -](?<month>[A-Za-z]{3,9})[ -](?<year>\\d{4})" + TIME),
          Pattern.compile("(?<month>[A-Za-z]{3,9}) (?<day>\\d\\d?), (?<year>\\d{4})" + TIME));

  private DateCells() {}

  /** The result is a valid date only if the cell was one. */
  static String toIso(String cell) {
    if (cell.length() < DAY_LENGTH) {
      return cell;
    }
    if (cell.charAt(4) != '-' && cell.charAt(4) != '/') {
      return fromMonthName(cell);
    }
    // Databases and spreadsheets put a space before the time, and some write 2021/03/04.
    String date = cell.substring(0, DAY_LENGTH).replace('/', '-');
    return cell.startsWith(" ", DAY_LENGTH)
        ? date + 'T' + cell.substring(DAY_LENGTH + 1)
        : date + cell.substring(DAY_LENGTH);
  }

  private static String fromMonthName(String cell) {
    for (Pattern pattern : WITH_MONTH_NAME) {
      Matcher date = pattern.matcher(cell);
      if (!date.matches()) {
        continue;
      }
      for (Month month : Month.values()) {
        if (month.name().startsWith(date.group("month").toUpperCase(Locale.ROOT))) {
          return date.group("year")
              + twoDigits(month.getValue())
              + twoDigits(Integer.parseInt(date.group("day")))
              + (date.group("time") == null ? "" : "T" + date.group("time"));
        }
      }
    }
    return cell;
  }

  private static String twoDigits(int part) {
    return (part < 10 ? "-0" : "-") + part;
  }
}
