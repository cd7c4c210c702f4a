package dev.shardbench.workloads.log;

import dev.shardbench.datasets.IndexNames;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** What all of a slow log's lines say of its indices. */
final class LoggedShards {
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<String> withInstantLines = new HashSet<>();

  private final NavigableMap<String, Long> firstSeen = new TreeMap<>();

  void add(PrintedLine line) {
    firstSeen.merge(line.index(), line.start(), Math::min);
    counts.merge(line.index(), line.shard() + 1, Math::max);
    if (line.start() == line.end()) {
      withInstantLines.add(line.index());
    }
  }

  /** These indices have at least so many shards. */
  int count(Collection<String> indices) {
    return indices.stream().mapToInt(index -> counts.getOrDefault(index, 1)).sum();
  }

  /** Whether the log had no newer index of its series by then, or no older one. */
  boolean endsItsSeries(String index, boolean newest, long time) {
    Map.Entry<String, Long> beyond =
        newest ? firstSeen.higherEntry(index) : firstSeen.lowerEntry(index);
    return beyond == null
        || beyond.getValue() > time
        || !IndexNames.series(beyond.getKey()).equals(IndexNames.series(index));
  }

  /** A line of less than a millisecond shows that the threshold leaves out none. */
  boolean logsEverything(Collection<String> indices) {
    return !Collections.disjoint(withInstantLines, indices);
  }
}
