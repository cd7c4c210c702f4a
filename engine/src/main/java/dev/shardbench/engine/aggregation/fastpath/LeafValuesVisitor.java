package dev.shardbench.engine.aggregation.fastpath;

import org.apache.lucene.index.PointValues;

/** Reads every value of a leaf, for a caller that walks the points tree itself. */
interface LeafValuesVisitor extends PointValues.IntersectVisitor {
  @Override
  default void visit(int document) {
    throw new IllegalStateException("leaves are read with their values");
  }

  @Override
  default PointValues.Relation compare(byte[] min, byte[] max) {
    return PointValues.Relation.CELL_CROSSES_QUERY;
  }
}
