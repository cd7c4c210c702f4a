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
  private static final Pattern DATE_OR_GENERATION =
      Pattern.compile("(?<=[-_.])((19|20)\\d\\d([-_.]?\\d\\d){0,3}(-\\d{1,6})?|\\d{6})$");

  private IndexNames() {}

  /** A data stream's own name, or the name with a star in place of its date or generation. */
  public static String folded(String index) {
    Matcher stream = DATA_STREAM.matcher(index);
    return stream.matches() ? stream.group(1) : DATE_OR_GENERATION.matcher(index).replaceFirst("*");
  }

  /** The name itself, or else the one that it has only a date, a number or a version after. */
  public static Optional<String> owner(String index, Collection<String> names) {
    String folded = folded(index);
    return Stream.of(
            index,
            folded,
            folded.replaceFirst("[-_.]?\\*$", ""),
            folded.replaceFirst("[-_.]v?\\d+$", ""))
        .filter(names::contains)
        .findFirst();
  }
}
