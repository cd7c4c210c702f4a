package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.json.LimitExceededException;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that the aggregations of one search may take, over all of its shards. */
public final class MemoryBudget {
  private final long limit;
  private final AtomicLong reserved = new AtomicLong();

  /** Two fifths of the heap, which leaves room to copy a table as it grows. */
  public MemoryBudget() {
    this(Runtime.getRuntime().maxMemory() / 5 * 2);
  }

  public MemoryBudget(long bytes) {
    limit = bytes;
  }

  /** Called before allocating. */
  void reserve(long bytes, AggregationPlan plan) {
    if (reserved.addAndGet(bytes) > limit) {
      String problem =
          "Aggregation [%s] needs more than the %s MiB that the buckets of one search may take."
              + " Narrow the query, nest less, or raise -Xmx";
      throw new LimitExceededException("", problem, plan.path(), limit >> 20);
    }
  }
}
