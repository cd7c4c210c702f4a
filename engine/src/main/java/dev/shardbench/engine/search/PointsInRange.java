package dev.shardbench.engine.search;

import dev.shardbench.engine.column.ValueRange;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.util.DocIdSetBuilder;

/** Gathers the documents that have a point in a range. */
final class PointsInRange implements PointValues.IntersectVisitor {
  private final ValueRange range;
  private final DocIdSetBuilder found;
  private DocIdSetBuilder.BulkAdder adder;

  PointsInRange(ValueRange range, DocIdSetBuilder found) {
    this.range = range;
    this.found = found;
    adder = found.grow(0);
  }

  @Override
  public void grow(int count) {
    adder = found.grow(count);
  }

  @Override
  public void visit(int document) {
    adder.add(document);
  }

  @Override
  public void visit(int document, byte[] point) {
    if (range.contains(ValueRange.unpack(point))) {
      adder.add(document);
    }
  }

  @Override
  public PointValues.Relation compare(byte[] min, byte[] max) {
    ValueRange cell = ValueRange.ofPoints(min, max);
    ValueRange shared = cell.intersection(range);
    if (shared.isEmpty()) {
      return PointValues.Relation.CELL_OUTSIDE_QUERY;
    }
    return shared.equals(cell)
        ? PointValues.Relation.CELL_INSIDE_QUERY
        : PointValues.Relation.CELL_CROSSES_QUERY;
  }
}
