package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.DateBuckets;
import dev.shardbench.engine.aggregation.bucketing.FilterBuckets;
import dev.shardbench.engine.aggregation.bucketing.RangeBuckets;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.rounding.Boundaries;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.StarTree;
import dev.shardbench.engine.query.Condition;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.Query;

/** Whether a segment's roll-up holds all that a query or an aggregation reads. */
record RollUpCheck(StarTree tree, IndexMapping mapping, LeafReader segment) {

  /** Why the loader built no roll-up for the segment. */
  PathOutcome whyMissing() throws IOException {
    for (MappedField dimension : tree.dimensions()) {
      if (!FieldColumn.of(dimension).isSingleValued(segment)) {
        return PathOutcome.MULTI_VALUED;
      }
    }
    return PathOutcome.NO_ROLL_UP;
  }

  PathOutcome query(Query query) throws IOException {
    Optional<Condition> condition = Condition.of(query, mapping);
    if (condition.isEmpty()) {
      return PathOutcome.QUERY_NEEDS_INDEX;
    }
    for (Condition.OnField test : condition.get().tests().toList()) {
      if (!tree.hasDimension(test.column().field())) {
        return PathOutcome.NOT_A_DIMENSION;
      }
      if (isRounded(test.column())
          && !keepsCellsWhole(
              test.column(),
              test.accepted().apply(segment).stream().flatMapToLong(ValueRange::cuts))) {
        return PathOutcome.SPLITS_DATE_CELLS;
      }
    }
    return PathOutcome.TAKEN;
  }

  /** Also lists the roll-up's columns that the plan reads. */
  PathOutcome aggregation(AggregationPlan top, List<FieldColumn> columns) throws IOException {
    for (AggregationPlan plan : top.andDescendants().toList()) {
      PathOutcome outcome;
      if (plan instanceof AggregationPlan.Metric metric) {
        outcome = metric(metric, columns);
      } else if (plan instanceof AggregationPlan.Buckets buckets) {
        outcome = buckets(buckets.bucketing(), columns);
      } else if (plan instanceof AggregationPlan.Distinct distinct) {
        outcome = buckets(distinct.terms(), columns);
      } else {
        outcome = PathOutcome.STATISTIC_NOT_STORED;
      }
      if (outcome != PathOutcome.TAKEN) {
        return outcome;
      }
    }
    return PathOutcome.TAKEN;
  }

  private PathOutcome metric(AggregationPlan.Metric metric, List<FieldColumn> columns) {
    FieldColumn column = metric.field().column();
    Set<StarTree.Stat> needed = MetricCollector.storedStats(metric.statistics());
    if (!tree.statsOf(mapping.field(column.field())).containsAll(needed)) {
      return PathOutcome.STATISTIC_NOT_STORED;
    }
    needed.forEach(stat -> columns.add(column.rolledUp(stat)));
    return column.isAsStored() ? PathOutcome.TAKEN : PathOutcome.MISSING_VALUE;
  }

  private PathOutcome buckets(Bucketing bucketing, List<FieldColumn> columns) throws IOException {
    if (bucketing instanceof FilterBuckets filters) {
      for (Query filter : filters.queries()) {
        PathOutcome outcome = query(filter);
        if (outcome != PathOutcome.TAKEN) {
          return outcome;
        }
      }
      return PathOutcome.TAKEN;
    }
    for (BoundField field : bucketing.fields()) {
      FieldColumn column = field.column();
      if (!tree.hasDimension(column.field())) {
        return PathOutcome.NOT_A_DIMENSION;
      }
      columns.add(column);
      if (isRounded(column) && !keepsDateCellsWhole(bucketing, column)) {
        return PathOutcome.SPLITS_DATE_CELLS;
      }
    }
    return PathOutcome.TAKEN;
  }

  private boolean keepsDateCellsWhole(Bucketing bucketing, FieldColumn column) throws IOException {
    if (column.stored() != column.encoding()) {
      return false;
    }
    if (bucketing instanceof RangeBuckets ranges) {
      return keepsCellsWhole(
          column, ranges.ranges().stream().flatMapToLong(range -> range.values().cuts()));
    }
    Boundaries starts = bucketing instanceof DateBuckets dates ? dates.boundaries() : null;
    return starts != null
        && keepsCellsWhole(column, IntStream.range(0, starts.buckets()).mapToLong(starts::start));
  }

  private boolean isRounded(FieldColumn column) {
    return tree.date() != null && tree.date().field().equals(column.field());
  }

  /**
   * Whether each cut, the start of a range or bucket, lies between two cells of the date dimension.
   */
  private boolean keepsCellsWhole(FieldColumn column, LongStream cuts) throws IOException {
    StarTree.DateDimension date = Objects.requireNonNull(tree.date());
    ValueRange values = column.storedRange(segment);
    return cuts.allMatch(
        cut -> cut <= values.min() || cut > values.max() || date.floor(cut) == cut);
  }
}
