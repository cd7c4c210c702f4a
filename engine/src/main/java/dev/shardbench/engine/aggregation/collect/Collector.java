package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;

/**
 * What one aggregation has gathered in one shard, for every bucket of its parent: its owners. The
 * only owner at the top level is 0. For one thread at a time.
 */
public abstract sealed class Collector permits BucketCollector, MetricCollector {
  /** An owner that no document reached. */
  public static final int NO_OWNER = -1;

  public static Collector topLevel(AggregationPlan plan, CellLayout layout, MemoryBudget budget) {
    Collector collector = create(plan, 1, layout, budget);
    collector.reserve(1);
    return collector;
  }

  static Collector create(
      AggregationPlan plan, long maxOwners, CellLayout layout, MemoryBudget budget) {
    return plan instanceof AggregationPlan.Buckets buckets
        ? new BucketCollector(buckets, maxOwners, layout, budget)
        : new MetricCollector((AggregationPlan.Metric) plan, budget);
  }

  public abstract AggregationPlan plan();

  /** A stage that gathers rows of this segment. */
  public abstract RowSink open(SegmentColumns segment) throws IOException;

  /** Adds what another top-level collector of the same plan gathered. */
  public final void merge(Collector other) {
    merge(other, new int[] {0});
  }

  /** The array gives, for each owner there, the owner here or {@link #NO_OWNER}. */
  abstract void merge(Collector other, int[] owners);

  /** Makes room for this many owners. */
  abstract void reserve(int owners);
}
