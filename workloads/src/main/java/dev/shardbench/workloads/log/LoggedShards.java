package dev.shardbench.workloads.log;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What all of a slow log's lines say of its indices. */
final class LoggedShards {
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<String> withInstantLines = new HashSet<>();

  void add(PrintedLine line) {
    counts.merge(line.index(), line.shard() + 1, Math::max);
    if (line.start() == line.end()) {
      withInstantLines.add(line.index());
    }
  }

  /** These indices have at least so many shards. */
  int count(Collection<String> indices) {
    return indices.stream().mapToInt(index -> counts.getOrDefault(index, 1)).sum();
  }

  /** A line of less than a millisecond shows that the threshold leaves out none. */
  boolean logsEverything(Collection<String> indices) {
    return !Collections.disjoint(withInstantLines, indices);
  }
}
