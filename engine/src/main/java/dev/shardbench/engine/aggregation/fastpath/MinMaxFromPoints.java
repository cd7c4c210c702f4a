package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.aggregation.collect.Summary;
import dev.shardbench.engine.aggregation.column.Column;
import dev.shardbench.engine.aggregation.column.Span;
import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.util.Bits;

/**
 * Reads {@code min} or {@code max} from the bounds of the points tree; with deletions, from the
 * outermost leaf that has a live document.
 */
final class MinMaxFromPoints implements Shortcut {
  private static final List<Statistic> MIN = List.of(Statistic.MIN);
  private static final List<Statistic> MAX = List.of(Statistic.MAX);

  @Override
  public FastPath path() {
    return FastPath.MIN_MAX_FROM_POINTS;
  }

  @Override
  public boolean concerns(Plan plan) {
    return plan instanceof Plan.Metric metric
        && (metric.statistics().equals(MIN) || metric.statistics().equals(MAX));
  }

  @Override
  public Outcome attempt(Collector target, SegmentMatches matches, Choice choice)
      throws IOException {
    MetricCollector collector = (MetricCollector) target;
    Column column = collector.plan().field().column();
    if (!column.isAsStored()) {
      return Outcome.MISSING_VALUE;
    }
    if (!matches.isWhole()) {
      return Outcome.QUERY_FILTERS;
    }
    PointValues points = matches.reader().getPointValues(column.field());
    if (points == null) {
      return Outcome.NOT_INDEXED;
    }
    // At worst, every deleted document lies at the wanted end.
    if (choice.loses(
        SubtractDeleted.nanos(matches) / 2, choice.scanNanos(collector.plan(), matches))) {
      return Outcome.COSTS_MORE;
    }
    Span found = Span.ofPoints(points.getMinPackedValue(), points.getMaxPackedValue());
    Bits live = matches.reader().getLiveDocs();
    if (live != null) {
      LiveLeaf leaf = new LiveLeaf(live, collector.plan().statistics().equals(MIN));
      leaf.search(points.getPointTree());
      found = new Span(leaf.least, leaf.greatest);
      choice.trace().count(Trace.DOCUMENTS_VISITED, leaf.visited);
    }
    if (!found.isEmpty()) {
      collector.add(
          0,
          new Summary(
              0,
              column.stored().decode(found.least()),
              column.stored().decode(found.greatest()),
              0,
              0));
    }
    return Outcome.TAKEN;
  }

  /** Finds the first or last leaf with a live document, and the span of its live values. */
  private static final class LiveLeaf implements PointValues.IntersectVisitor {
    private final Bits live;
    private final boolean fromLeast;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    long visited;

    LiveLeaf(Bits live, boolean fromLeast) {
      this.live = live;
      this.fromLeast = fromLeast;
    }

    void search(PointValues.PointTree node) throws IOException {
      if (least <= greatest) {
        return;
      }
      if (!node.moveToChild()) {
        visited += node.size();
        node.visitDocValues(this);
        return;
      }
      PointValues.PointTree lower = node.clone();
      node.moveToSibling();
      search(fromLeast ? lower : node);
      search(fromLeast ? node : lower);
    }

    @Override
    public void visit(int document, byte[] point) {
      if (live.get(document)) {
        least = Math.min(least, Span.unpack(point));
        greatest = Math.max(greatest, Span.unpack(point));
      }
    }

    @Override
    public void visit(int document) {
      throw new IllegalStateException("leaves are read with their values");
    }

    @Override
    public PointValues.Relation compare(byte[] cellLeast, byte[] cellGreatest) {
      return PointValues.Relation.CELL_CROSSES_QUERY;
    }
  }
}
