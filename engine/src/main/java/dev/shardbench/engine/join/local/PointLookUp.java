package dev.shardbench.engine.join.local;

import org.apache.lucene.index.PointValues.IntersectVisitor;
import org.apache.lucene.index.PointValues.Relation;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.NumericUtils;

/**
 * Merges ascending keys with a tree of points, which offers its cells and values in ascending order
 * too. Lucene's own set query would sort and pack the keys again for each segment.
 */
final class PointLookUp implements IntersectVisitor {
  private final long[] keys;
  private final FixedBitSet matches;
  private int next;

  PointLookUp(long[] keys, FixedBitSet matches) {
    this.keys = keys;
    this.matches = matches;
  }

  @Override
  public Relation compare(byte[] minPoint, byte[] maxPoint) {
    long min = NumericUtils.sortableBytesToLong(minPoint, 0);
    long max = NumericUtils.sortableBytesToLong(maxPoint, 0);
    if (!advanceTo(min) || keys[next] > max) {
      return Relation.CELL_OUTSIDE_QUERY;
    }
    return min == max ? Relation.CELL_INSIDE_QUERY : Relation.CELL_CROSSES_QUERY;
  }

  @Override
  public void visit(int document) {
    matches.set(document);
  }

  @Override
  public void visit(int document, byte[] point) {
    long value = NumericUtils.sortableBytesToLong(point, 0);
    if (advanceTo(value) && keys[next] == value) {
      matches.set(document);
    }
  }

  /** Skips the keys below a value, and says whether any is left. */
  private boolean advanceTo(long value) {
    while (next < keys.length && keys[next] < value) {
      next++;
    }
    return next < keys.length;
  }
}
