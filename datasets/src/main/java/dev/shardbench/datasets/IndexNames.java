package dev.shardbench.datasets;

import java.util.Collection;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which of a user's names an index in an export or a log belongs to. */
public final class IndexNames {
  private static final Pattern DATA_STREAM =
      Pattern.compile(
          "(?:partial-|restored-|shrink-\\w+-)*\\.ds-(.+?)(-\\d{4}\\.\\d\\d\\.\\d\\d)?-\\d{6}");

  /** A month, a week, a day or an hour; or the generation that a rollover counts up. */
  private static final Pattern DATE_OR_GENERATION =
      Pattern.compile(
          "(?<=[-_.])(?:(?:19|20)\\d\\d(?:[-_.]w?\\d\\dw?(?:[-_.]?\\d\\d){0,2}|[01]\\d[0-3]\\d(?:[0-2]\\d)?)(?:-\\d{1,6})?|00\\d{4})$");

  private static final Pattern NUMBER = Pattern.compile("(?<=[-_.])\\d+$");

  private IndexNames() {}

  /** The data stream that this index is of, or else the name itself. */
  public static String withoutStream(String index) {
    Matcher stream = DATA_STREAM.matcher(index);
    return stream.matches() ? stream.group(1) : index;
  }

  /**
   * A name for all indices that differ from this one only in their date or generation, such as
   * {@code logs-20*}. Any other number may be a customer's, and stays.
   */
  public static String series(String index) {
    String name = withoutStream(index);
    return name.equals(index)
        ? DATE_OR_GENERATION.matcher(index).replaceFirst(date -> date.group().substring(0, 2) + "*")
        : name;
  }

  /** A data stream's own name, or the name with a star in place of its date or number. */
  public static String folded(String index) {
    String name = withoutStream(index);
    return name.equals(index)
        ? NUMBER.matcher(DATE_OR_GENERATION.matcher(index).replaceFirst("*")).replaceFirst("*")
        : name;
  }

  /** The name itself, or else the one that it has only a date, a number or a version after. */
  public static Optional<String> owner(String index, Collection<String> names) {
    String folded = folded(index);
    String stem = folded.replaceFirst("[-_.]?\\*$", "");
    return Stream.of(index, folded, stem, stem.replaceFirst("[-_.]v?\\d[\\d.]*$", ""))
        .filter(names::contains)
        .findFirst();
  }
}
