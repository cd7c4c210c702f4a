package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.column.Column;
import dev.shardbench.engine.aggregation.request.Aggregation;
import dev.shardbench.engine.aggregation.request.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An aggregation bound to one shard. The threads that scan the shard share it. */
public sealed interface Plan {
  Aggregation request();

  /** The columns that a scan reads for this aggregation and all below it. */
  List<Column> columns();

  /** The most cells that any table from here down can need for each owner. */
  long mostCells();

  /** This aggregation and all below it. */
  default Stream<Plan> andDescendants() {
    return this instanceof Buckets buckets
        ? Stream.concat(Stream.of(this), buckets.children().stream().flatMap(Plan::andDescendants))
        : Stream.of(this);
  }

  /** False if it reads a field that the shard's mapping lacks. */
  boolean isMapped();

  /** Statistics of a field. */
  record Metric(Aggregation request, BoundField field, List<Statistic> statistics) implements Plan {
    @Override
    public List<Column> columns() {
      return List.of(field.column());
    }

    @Override
    public long mostCells() {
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
      Aggregation request,
      Bucketing bucketing,
      List<Plan> children,
      boolean returnsEveryBucket,
      long countLeftOut)
      implements Plan {
    @Override
    public List<Column> columns() {
      List<Column> columns = new ArrayList<>();
      if (bucketing instanceof Bucketing.OfField ofField) {
        columns.add(ofField.field().column());
      }
      children.forEach(child -> columns.addAll(child.columns()));
      return columns;
    }

    @Override
    public long mostCells() {
      long below = 1;
      for (Plan child : children) {
        below = Math.max(below, child.mostCells());
      }
      return Layout.cells(bucketing.width(), below);
    }

    @Override
    public boolean isMapped() {
      return !(bucketing instanceof Bucketing.OfField ofField) || ofField.field().isMapped();
    }
  }
}
