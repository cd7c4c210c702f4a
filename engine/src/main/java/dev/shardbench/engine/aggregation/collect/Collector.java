package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;

/**
 * One aggregation's state in one shard, for each owner. An owner is a bucket of the parent
 * aggregation, which Elasticsearch calls the owning bucket ordinal; the top level has only owner 0.
 * Not thread-safe.
 */
public abstract class Collector {
  /** An owner that no document reached. */
  public static final int NO_OWNER = -1;

  public static Collector topLevel(AggregationPlan plan, CellLayout layout, MemoryBudget budget) {
    Collector collector = plan.newCollector(1, layout, budget);
    collector.reserve(1);
    return collector;
  }

  static void increment(long[] counts, int[] positions, int size) {
    for (int i = 0; i < size; i++) {
      counts[positions[i]]++;
    }
  }

  public abstract AggregationPlan plan();

  /** A stage that gathers rows of this segment. */
  public abstract RowSink open(SegmentColumns segment) throws IOException;

  /** Adds what another top-level collector of the same plan gathered. */
  public final void merge(Collector other) {
    merge(other, new int[] {0});
  }

  /** The array maps each of the other collector's owners to one here, or to {@link #NO_OWNER}. */
  abstract void merge(Collector other, int[] owners);

  /** Makes room for this many owners. */
  abstract void reserve(int owners);
}
