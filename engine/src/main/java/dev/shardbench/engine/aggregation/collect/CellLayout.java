package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;

/**
 * The largest dense tables allowed, in cells. A dense table preallocates a cell for every pair of
 * owner and code; above these sizes a hash table is used.
 */
public record CellLayout(long topLevelCells, long nestedCells) {
  /** Allocating and reading a dense cell costs about a quarter as much as hashing a row. */
  private static final long CELLS_PER_ROW = 4;

  private static final long MAX_TOP_LEVEL_CELLS = 1 << 22;

  /** The general path is dense only at the top level, as in Elasticsearch. */
  public static CellLayout general(long expectedRows) {
    return new CellLayout(Math.min(MAX_TOP_LEVEL_CELLS, 256 + CELLS_PER_ROW * expectedRows), 0);
  }

  public boolean isDense(long owners, long width) {
    return width <= 1
        || Bucketing.cells(owners, width) <= (owners == 1 ? topLevelCells : nestedCells);
  }
}
