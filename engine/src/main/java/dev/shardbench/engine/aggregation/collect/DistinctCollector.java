package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.LongStream;

/** Marks the terms that occur, in a bit set for each owner that gets a row. */
final class DistinctCollector extends Collector implements DistinctCodes {
  private static final long[] UNUSED = {};
  private static final int ARRAY_OVERHEAD_BYTES = 16;

  private final AggregationPlan.Distinct plan;
  private final MemoryBudget budget;
  private final int words;
  private long[][] bits = {};

  DistinctCollector(AggregationPlan.Distinct plan, MemoryBudget budget) {
    this.plan = plan;
    this.budget = budget;
    words = Math.toIntExact(plan.maxCells());
  }

  @Override
  public AggregationPlan plan() {
    return plan;
  }

  @Override
  public RowSink open(SegmentColumns segment) throws IOException {
    return plan.terms().open(segment, rows -> mark(rows.owners(), rows.values(), rows.size()));
  }

  private void mark(int[] owners, long[] codes, int size) {
    for (int i = 0; i < size; i++) {
      allocated(owners[i])[(int) (codes[i] >>> 6)] |= 1L << codes[i];
    }
  }

  private long[] allocated(int owner) {
    if (bits[owner].length == 0) {
      budget.reserve(ARRAY_OVERHEAD_BYTES + (long) words * Long.BYTES, plan);
      bits[owner] = new long[words];
    }
    return bits[owner];
  }

  @Override
  public Bucketing bucketing() {
    return plan.terms();
  }

  @Override
  public long distinctCount(int owner) {
    long count = 0;
    for (long word : owner == NO_OWNER ? UNUSED : bits[owner]) {
      count += Long.bitCount(word);
    }
    return count;
  }

  @Override
  public LongStream sortedCodes(int owner) {
    return BitSet.valueOf(owner == NO_OWNER ? UNUSED : bits[owner]).stream().asLongStream();
  }

  @Override
  void merge(Collector other, int[] ownersHere) {
    for (int owner = 0; owner < ownersHere.length; owner++) {
      long[] theirs = ((DistinctCollector) other).bits[owner];
      if (theirs.length > 0) {
        long[] ours = allocated(ownersHere[owner]);
        for (int word = 0; word < words; word++) {
          ours[word] |= theirs[word];
        }
      }
    }
  }

  @Override
  void reserve(int owners) {
    int before = bits.length;
    budget.reserve((long) (owners - before) * Long.BYTES, plan);
    bits = Arrays.copyOf(bits, owners);
    Arrays.fill(bits, before, owners, UNUSED);
  }
}
