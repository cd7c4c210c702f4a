package dev.shardbench.workloads.skew;

import dev.shardbench.reports.run.SkewForecast;
import dev.shardbench.workloads.search.RoutingKeys;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts a field's values in bounded memory. When it is full, it forgets the rarer half. */
final class KeyTally {
  private static final int TOP_KEYS = 5;

  private final Map<String, long[]> counts = new HashMap<>();
  private final int capacity;
  private boolean exact = true;
  private long withNoKey;
  private long withSeveralKeys;
  private long withComma;

  KeyTally(int capacity) {
    this.capacity = capacity;
  }

  /** Takes one document's values. */
  void add(List<String> values) {
    if (values.isEmpty()) {
      withNoKey++;
    } else if (values.size() > 1) {
      withSeveralKeys++;
    } else {
      withComma += RoutingKeys.canSend(values.get(0)) ? 0 : 1;
      counts.computeIfAbsent(values.get(0), value -> new long[1])[0]++;
      if (counts.size() > capacity) {
        forgetRare();
      }
    }
  }

  private void forgetRare() {
    long[] sorted = counts.values().stream().mapToLong(count -> count[0]).sorted().toArray();
    long median = sorted[sorted.length / 2];
    counts.values().removeIf(count -> count[0] <= median);
    exact = false;
  }

  SkewForecast.Key finish(String field) {
    List<SkewForecast.Count> heaviest =
        counts.entrySet().stream()
            .map(entry -> new SkewForecast.Count(entry.getKey(), entry.getValue()[0]))
            .sorted(
                Comparator.comparingLong(SkewForecast.Count::documents)
                    .reversed()
                    .thenComparing(SkewForecast.Count::value))
            .limit(TOP_KEYS)
            .toList();
    int distinct = exact ? counts.size() : capacity;
    return new SkewForecast.Key(
        field, distinct, exact, withNoKey, withSeveralKeys, withComma, heaviest);
  }
}
