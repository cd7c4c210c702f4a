package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Layout;
import dev.shardbench.engine.aggregation.collect.Plan;

/**
 * Lays nested buckets out as an array with a cell for every combination, so that a row finds its
 * cell by one multiplication. From the first level that would be too large, cells are hashed.
 */
final class DenseCells {
  private static final long MOST_CELLS = 1 << 19;
  private static final long CELLS_ALWAYS_CHEAP = 1 << 10;
  private static final long NOT_NESTED = Long.MIN_VALUE;

  private DenseCells() {}

  static Layout layout(Plan plan, long expectedRows, int segments, Choice choice) {
    Layout general = Layout.general(expectedRows);
    long fewest = fewestNestedCells(plan, 1);
    if (fewest == NOT_NESTED) {
      return general;
    }
    long affordable = CELLS_ALWAYS_CHEAP + expectedRows;
    long most = choice.loses((double) MOST_CELLS, (double) affordable) ? affordable : MOST_CELLS;
    Outcome outcome;
    if (!choice.isOn(FastPath.DENSE_CELLS)) {
      outcome = Outcome.SWITCHED_OFF;
    } else if (fewest > MOST_CELLS) {
      outcome = Outcome.TOO_MANY_CELLS;
    } else {
      outcome = fewest > most ? Outcome.COSTS_MORE : Outcome.TAKEN;
    }
    choice.note(FastPath.DENSE_CELLS, plan.request().path(), segments, outcome);
    return outcome == Outcome.TAKEN
        ? new Layout(Math.max(most, general.topLevelCells()), most)
        : general;
  }

  /** The size of the smallest table that has several owners and several codes. */
  private static long fewestNestedCells(Plan plan, long owners) {
    if (!(plan instanceof Plan.Buckets buckets)) {
      return NOT_NESTED;
    }
    long cells = Layout.cells(owners, buckets.bucketing().width());
    if (owners > 1 && buckets.bucketing().width() > 1) {
      return cells;
    }
    return buckets.children().stream()
        .mapToLong(child -> fewestNestedCells(child, cells))
        .filter(fewest -> fewest != NOT_NESTED)
        .min()
        .orElse(NOT_NESTED);
  }
}
