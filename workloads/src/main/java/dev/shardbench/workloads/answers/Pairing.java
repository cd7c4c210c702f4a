package dev.shardbench.workloads.answers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/** The items of two unordered collections that are left when equal ones have been paired off. */
record Pairing<T>(List<T> baselineOnly, List<T> variantOnly) {
  /** Failed searches cost a whole group each, so only so many are made. */
  private static final int MAX_FAILED_COMPARISONS = 1_000_000;

  /**
   * Pairs each item with the first that is the same.
   *
   * @param group equal for items that may be the same; only items of one group are compared
   */
  static <T> Pairing<T> of(
      List<T> baseline, List<T> variant, Function<T, String> group, BiPredicate<T, T> same) {
    Map<String, Deque<T>> waiting = new LinkedHashMap<>();
    variant.forEach(
        item -> waiting.computeIfAbsent(group.apply(item), key -> new ArrayDeque<>(1)).add(item));
    List<T> baselineOnly = new ArrayList<>();
    long failed = 0;
    for (T item : baseline) {
      Deque<T> candidates = waiting.getOrDefault(group.apply(item), new ArrayDeque<>(0));
      if (failed > MAX_FAILED_COMPARISONS
          || !removeFirst(candidates, other -> same.test(item, other))) {
        baselineOnly.add(item);
        failed += candidates.size();
      }
    }
    return new Pairing<>(baselineOnly, waiting.values().stream().flatMap(Deque::stream).toList());
  }

  private static <T> boolean removeFirst(Deque<T> items, Predicate<T> wanted) {
    for (Iterator<T> each = items.iterator(); each.hasNext(); ) {
      if (wanted.test(each.next())) {
        each.remove();
        return true;
      }
    }
    return false;
  }
}
