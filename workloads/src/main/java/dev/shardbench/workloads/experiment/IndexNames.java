package dev.shardbench.workloads.experiment;

import java.util.Collection;
import java.util.regex.Pattern;

/** Index names as a search takes them, where {@code *} stands for any text. */
public final class IndexNames {
  private IndexNames() {}

  public static boolean anyMatches(Collection<String> patterns, String name) {
    return patterns.stream()
        .anyMatch(pattern -> name.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")));
  }
}
