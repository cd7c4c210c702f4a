package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.util.bkd.BKDConfig;

/**
 * Counts the values between sorted cut points in one walk of the points tree. A node between two
 * cuts contributes its size, so only the leaves that contain a cut are read.
 */
final class PointCounts implements LeafValuesVisitor {
  private static final double POINT_NANOS = 8;

  private final long[] cuts;
  private final ValueRange wanted;
  private final long[] counts;
  private long visited;

  /** A leaf's values are sorted, so the next one most likely falls where the last did. */
  private int slot;

  private PointCounts(long[] cuts, ValueRange wanted) {
    this.cuts = cuts;
    this.wanted = wanted;
    counts = new long[cuts.length + 1];
  }

  /** {@code TAKEN} if the collector's buckets can and should be counted with this many cuts. */
  static PathOutcome check(
      BucketCollector collector, long cuts, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    PathOutcome countable = SubtractDeleted.checkCountable(collector, matches, chooser);
    if (countable != PathOutcome.TAKEN) {
      return countable;
    }
    FieldColumn column = column(collector);
    if (!column.isAsStored()) {
      return PathOutcome.MISSING_VALUE;
    }
    if (matches.rangeOn(column.field()).isEmpty()) {
      return PathOutcome.QUERY_ON_OTHER_FIELD;
    }
    PointValues points = matches.reader().getPointValues(column.field());
    if (points == null) {
      return PathOutcome.NOT_INDEXED;
    }
    if (points.size() != points.getDocCount()) {
      return PathOutcome.MULTI_VALUED;
    }
    long read =
        Math.min(matches.estimate(), (cuts + 1) * BKDConfig.DEFAULT_MAX_POINTS_IN_LEAF_NODE);
    double cost = (double) read * POINT_NANOS + SubtractDeleted.nanos(matches);
    return chooser.costsMore(cost, chooser.scanNanos(collector.plan(), matches))
        ? PathOutcome.COSTS_MORE
        : PathOutcome.TAKEN;
  }

  /** Element i is the number of matching values that have i cuts at or below them. */
  static long[] count(
      BucketCollector collector, long[] cuts, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    String field = column(collector).field();
    PointCounts counter = new PointCounts(cuts, matches.rangeOn(field).orElseThrow());
    counter.walk(matches.reader().getPointValues(field).getPointTree());
    chooser.trace().count(Trace.DOCUMENTS_VISITED, counter.visited);
    return counter.counts;
  }

  private static FieldColumn column(BucketCollector collector) {
    return ((Bucketing.OfField) collector.plan().bucketing()).field().column();
  }

  private void walk(PointValues.PointTree node) throws IOException {
    long min = ValueRange.unpack(node.getMinPackedValue());
    long max = ValueRange.unpack(node.getMaxPackedValue());
    if (max < wanted.min() || min > wanted.max()) {
      return;
    }
    slot = ValueRange.countAtMost(cuts, min);
    if (wanted.contains(min) && wanted.contains(max) && (slot == cuts.length || max < cuts[slot])) {
      counts[slot] += node.size();
    } else if (node.moveToChild()) {
      do {
        walk(node);
      } while (node.moveToSibling());
      node.moveToParent();
    } else {
      visited += node.size();
      node.visitDocValues(this);
    }
  }

  @Override
  public void visit(int document, byte[] point) {
    long value = ValueRange.unpack(point);
    if ((slot < cuts.length && value >= cuts[slot]) || (slot > 0 && value < cuts[slot - 1])) {
      slot = ValueRange.countAtMost(cuts, value);
    }
    if (wanted.contains(value)) {
      counts[slot]++;
    }
  }
}
