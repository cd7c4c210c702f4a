package dev.shardbench.workloads.measure;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/**
 * Orders of some items, drawn as the rows of shuffled Latin squares: within each run of as many
 * orders as there are items, every item takes every position once.
 */
public final class BalancedOrder<T> {
  private final List<T> items;
  private final Random random;
  private final Deque<List<T>> rows = new ArrayDeque<>();

  public BalancedOrder(List<T> items, Random random) {
    this.items = new ArrayList<>(items);
    this.random = random;
  }

  public List<T> next() {
    if (rows.isEmpty()) {
      Collections.shuffle(items, random);
      List<List<T>> square = new ArrayList<>();
      do {
        Collections.rotate(items, 1);
        square.add(List.copyOf(items));
      } while (square.size() < items.size());
      Collections.shuffle(square, random);
      rows.addAll(square);
    }
    return rows.remove();
  }
}
