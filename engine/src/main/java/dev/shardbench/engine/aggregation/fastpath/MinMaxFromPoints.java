package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.collect.MetricStats;
import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.util.Bits;

/**
 * Reads {@code min} or {@code max} from the bounds of the points tree; with deletions, from the
 * outermost leaf that has a live document.
 */
final class MinMaxFromPoints extends SegmentFastPath<MetricCollector> {
  private static final List<Statistic> MIN = List.of(Statistic.MIN);
  private static final List<Statistic> MAX = List.of(Statistic.MAX);

  MinMaxFromPoints() {
    super(FastPath.MIN_MAX_FROM_POINTS, MinMaxFromPoints::isMinOrMax);
  }

  private static boolean isMinOrMax(AggregationPlan plan) {
    return plan instanceof AggregationPlan.Metric metric
        && (metric.statistics().equals(MIN) || metric.statistics().equals(MAX));
  }

  @Override
  PathOutcome attempt(MetricCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {

    FieldColumn column = collector.plan().field().column();
    if (!column.isAsStored()) {
      return PathOutcome.MISSING_VALUE;
    }
    if (!matches.matchesAll()) {
      return PathOutcome.QUERY_FILTERS;
    }
    PointValues points = matches.reader().getPointValues(column.field());
    if (points == null) {
      return PathOutcome.NOT_INDEXED;
    }
    // At worst, every deleted document lies at the wanted end.
    if (chooser.costsMore(
        SubtractDeleted.nanos(matches) / 2, chooser.scanNanos(collector.plan(), matches))) {
      return PathOutcome.COSTS_MORE;
    }
    ValueRange found = ValueRange.of(points);
    Bits live = matches.reader().getLiveDocs();
    if (live != null) {
      LiveLeaf leaf = new LiveLeaf(live, collector.plan().statistics().equals(MIN));
      leaf.search(points.getPointTree());
      found = new ValueRange(leaf.min, leaf.max);
      chooser.trace().count(Trace.DOCUMENTS_VISITED, leaf.visited);
    }
    if (!found.isEmpty()) {
      double min = column.stored().decode(found.min());
      double max = column.stored().decode(found.max());
      collector.add(0, new MetricStats(0, min, max, 0, 0));
    }
    return PathOutcome.TAKEN;
  }

  /** Finds the first or last leaf with a live document, and the span of its live values. */
  private static final class LiveLeaf implements LeafValuesVisitor {
    private final Bits live;
    private final boolean fromMin;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    long visited;

    LiveLeaf(Bits live, boolean fromMin) {
      this.live = live;
      this.fromMin = fromMin;
    }

    void search(PointValues.PointTree node) throws IOException {
      if (min <= max) {
        return;
      }
      if (!node.moveToChild()) {
        visited += node.size();
        node.visitDocValues(this);
        return;
      }
      PointValues.PointTree lower = node.clone();
      node.moveToSibling();
      search(fromMin ? lower : node);
      search(fromMin ? node : lower);
    }

    @Override
    public void visit(int document, byte[] point) {
      if (live.get(document)) {
        min = Math.min(min, ValueRange.unpack(point));
        max = Math.max(max, ValueRange.unpack(point));
      }
    }
  }
}
