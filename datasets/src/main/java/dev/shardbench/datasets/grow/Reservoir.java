package dev.shardbench.datasets.grow;

import java.util.ArrayList;
import java.util.List;

/** A random choice of at most so many of the values that it is offered. */
final class Reservoir<T> {
  private final List<T> values = new ArrayList<>();
  private final int limit;
  private long offered;

  Reservoir(int limit) {
    this.limit = limit;
  }

  void offer(T value) {
    offered++;
    long at = Math.floorMod(Hashes.of(limit, offered), offered);
    if (values.size() < limit) {
      values.add(value);
    } else if (at < limit) {
      values.set((int) at, value);
    }
  }

  List<T> values() {
    return values;
  }
}
