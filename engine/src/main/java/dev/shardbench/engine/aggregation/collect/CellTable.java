package dev.shardbench.engine.aggregation.collect;

import java.io.IOException;

/** Maps each pair of owner and bucket code to a cell, which is the sub-aggregations' owner. */
sealed interface CellTable permits DenseTable, SparseTable {

  /** The exclusive upper bound of the cell numbers for this many owners. */
  int capacity(int owners);

  int add(int owner, long code);

  /** The cell, or {@link Collector#NO_OWNER}. */
  int find(int owner, long code);

  /** Visits every cell whose count is above 0. */
  void forEachOfAll(long[] counts, Visitor visitor);

  interface Visitor {
    void visit(int owner, long code, int cell);
  }

  /** Visits an owner's cells whose counts are above 0. No cell may be added afterwards. */
  void forEach(int owner, long[] counts, BucketCollector.Visitor visitor) throws IOException;
}
