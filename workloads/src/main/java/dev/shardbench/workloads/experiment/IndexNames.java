package dev.shardbench.workloads.experiment;

import dev.shardbench.engine.request.NamePattern;
import java.util.Collection;

/** Index names as a search takes them, where {@code *} stands for any text. */
public final class IndexNames {
  private IndexNames() {}

  public static boolean anyMatches(Collection<String> patterns, String name) {
    return patterns.stream().anyMatch(pattern -> new NamePattern(pattern).matches(name));
  }
}
