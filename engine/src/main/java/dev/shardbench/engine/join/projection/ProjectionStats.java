package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.memory.HeapBudget;

/** Counters and the heap budget of one request's projection. Not thread-safe. */
final class ProjectionStats {
  final HeapBudget budget;
  long tuples;
  long objects;
  long fetchingNanos;

  ProjectionStats(HeapBudget budget) {
    this.budget = budget;
  }
}
