package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.memory.HeapBudget;

/** The work of one request's projection so far. Only the calling thread counts into it. */
final class ProjectionStats {
  final HeapBudget budget;
  long tuples;
  long objects;
  long fetchingNanos;

  ProjectionStats(HeapBudget budget) {
    this.budget = budget;
  }
}
