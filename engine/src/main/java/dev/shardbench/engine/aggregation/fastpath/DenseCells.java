package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.CellLayout;

/**
 * Lays nested buckets out as an array with a cell for every combination, so that a row finds its
 * cell by one multiplication. From the first level that would be too large, cells are hashed.
 */
final class DenseCells {
  private static final long MAX_CELLS = 1 << 19;
  private static final long CELLS_ALWAYS_CHEAP = 1 << 10;
  private static final long NOT_NESTED = Long.MIN_VALUE;

  private DenseCells() {}

  static CellLayout layout(
      AggregationPlan plan, long expectedRows, int segments, PathChooser chooser) {
    CellLayout general = CellLayout.general(expectedRows);
    long minCells = minNestedCells(plan, 1);
    if (minCells == NOT_NESTED) {
      return general;
    }
    long affordable = CELLS_ALWAYS_CHEAP + expectedRows;
    long limit =
        chooser.costsMore((double) MAX_CELLS, (double) affordable) ? affordable : MAX_CELLS;
    PathOutcome outcome;
    if (!chooser.isOn(FastPath.DENSE_CELLS)) {
      outcome = PathOutcome.SWITCHED_OFF;
    } else if (minCells > MAX_CELLS) {
      outcome = PathOutcome.TOO_MANY_CELLS;
    } else {
      outcome = minCells > limit ? PathOutcome.COSTS_MORE : PathOutcome.TAKEN;
    }
    chooser.record(FastPath.DENSE_CELLS, plan.path(), segments, outcome);
    return outcome == PathOutcome.TAKEN
        ? new CellLayout(Math.max(limit, general.topLevelCells()), limit)
        : general;
  }

  /** The size of the smallest table that has several owners and several codes. */
  private static long minNestedCells(AggregationPlan plan, long owners) {
    if (!(plan instanceof AggregationPlan.Buckets buckets)) {
      return NOT_NESTED;
    }
    long cells = Bucketing.cells(owners, buckets.bucketing().width());
    if (owners > 1 && buckets.bucketing().width() > 1) {
      return cells;
    }
    return buckets.children().stream()
        .mapToLong(child -> minNestedCells(child, cells))
        .filter(minCells -> minCells != NOT_NESTED)
        .min()
        .orElse(NOT_NESTED);
  }
}
