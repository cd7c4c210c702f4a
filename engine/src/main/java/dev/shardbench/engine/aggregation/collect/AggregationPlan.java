package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.request.AggregationRequest;
import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.column.FieldColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An aggregation bound to one shard. The threads that scan the shard share it. */
public sealed interface AggregationPlan {
  AggregationRequest request();

  /** The columns that a scan reads for this aggregation and all below it. */
  List<FieldColumn> columns();

  /** The most cells that any table from here down can need for each owner. */
  long maxCells();

  /** This aggregation and all below it. */
  default Stream<AggregationPlan> andDescendants() {
    return this instanceof Buckets buckets
        ? Stream.concat(
            Stream.of(this), buckets.children().stream().flatMap(AggregationPlan::andDescendants))
        : Stream.of(this);
  }

  /** False if it reads a field that the shard's mapping lacks. */
  boolean isMapped();

  /** Statistics of a field. */
  record Metric(AggregationRequest request, BoundField field, List<Statistic> statistics)
      implements AggregationPlan {
    @Override
    public List<FieldColumn> columns() {
      return List.of(field.column());
    }

    @Override
    public long maxCells() {
      return 1;
    }

    @Override
    public boolean isMapped() {
      return field.isMapped();
    }
  }

  /**
   * A bucket aggregation; or a {@code cardinality}, which counts the buckets of its field's terms.
   *
   * @param returnsEveryBucket whether each bucket that gets a document is sure to be in the
   *     response
   * @param countLeftOut the total count of the terms that an earlier pass ruled out
   */
  record Buckets(
      AggregationRequest request,
      Bucketing bucketing,
      List<AggregationPlan> children,
      boolean returnsEveryBucket,
      long countLeftOut)
      implements AggregationPlan {
    @Override
    public List<FieldColumn> columns() {
      List<FieldColumn> columns = new ArrayList<>();
      if (bucketing instanceof Bucketing.OfField ofField) {
        columns.add(ofField.field().column());
      }
      children.forEach(child -> columns.addAll(child.columns()));
      return columns;
    }

    @Override
    public long maxCells() {
      long below = 1;
      for (AggregationPlan child : children) {
        below = Math.max(below, child.maxCells());
      }
      return CellLayout.cells(bucketing.width(), below);
    }

    @Override
    public boolean isMapped() {
      return !(bucketing instanceof Bucketing.OfField ofField) || ofField.field().isMapped();
    }
  }
}
