package dev.shardbench.engine.aggregation.collect;

import java.io.IOException;

/** Numbers the pairs of owner and code. The numbers are the owners of the level below. */
sealed interface CellTable permits DenseTable, SparseTable {
  int NONE = Collector.NO_OWNER;

  /** Cells are numbered below this, given so many owners. */
  int capacity(int owners);

  /** Finds or adds the cell of each row. */
  void assign(int[] owners, long[] codes, int[] cells, int size);

  int add(int owner, long code);

  /** The cell, or {@link #NONE}. */
  int find(int owner, long code);

  int owner(int cell);

  long code(int cell);

  /** Visits an owner's cells whose counts are above 0. No cell may be added afterwards. */
  void forEach(int owner, long[] counts, BucketCollector.Visitor visitor) throws IOException;
}
