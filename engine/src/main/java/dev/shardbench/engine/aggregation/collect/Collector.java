package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import java.io.IOException;

/**
 * What one aggregation has gathered in one shard, for every bucket of its parent: its owners. The
 * only owner at the top level is 0. For one thread at a time.
 */
public abstract sealed class Collector permits BucketCollector, MetricCollector {
  /** An owner that no document reached. */
  public static final int NO_OWNER = -1;

  public static Collector topLevel(Plan plan, Layout layout, MemoryBudget budget) {
    Collector collector = create(plan, 1, layout, budget);
    collector.reserve(1);
    return collector;
  }

  static Collector create(Plan plan, long mostOwners, Layout layout, MemoryBudget budget) {
    return plan instanceof Plan.Buckets buckets
        ? new BucketCollector(buckets, mostOwners, layout, budget)
        : new MetricCollector((Plan.Metric) plan, budget);
  }

  public abstract Plan plan();

  /** A stage that gathers rows of this segment. */
  public abstract Sink open(Segment segment) throws IOException;

  /** Adds what another top-level collector of the same plan gathered. */
  public final void absorb(Collector other) {
    absorb(other, new int[] {0});
  }

  /** The array gives, for each owner there, the owner here or {@link #NO_OWNER}. */
  abstract void absorb(Collector other, int[] owners);

  /** Makes room for this many owners. */
  abstract void reserve(int owners);
}
