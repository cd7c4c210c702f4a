package dev.shardbench.engine.aggregation.collect;

/**
 * How many cells a table may lay out in advance, one for every pair of owner and code. A larger
 * table hashes the pairs that occur.
 */
public record CellLayout(long topLevelCells, long nestedCells) {
  /** Laying out and reading back a cell costs about a quarter of what hashing a row does. */
  private static final long CELLS_PER_ROW = 4;

  private static final long MAX_TOP_LEVEL_CELLS = 1 << 22;

  /** The general path lays out the top level only, as Elasticsearch does. */
  public static CellLayout general(long expectedRows) {
    return new CellLayout(Math.min(MAX_TOP_LEVEL_CELLS, 256 + CELLS_PER_ROW * expectedRows), 0);
  }

  /** The number of cells, or {@link Long#MAX_VALUE} if that overflows. */
  public static long cells(long owners, long width) {
    return width != 0 && owners > Long.MAX_VALUE / width ? Long.MAX_VALUE : owners * width;
  }

  public boolean isDense(long owners, long width) {
    return width <= 1 || cells(owners, width) <= (owners == 1 ? topLevelCells : nestedCells);
  }
}
