package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps every value of each owner, in chunks, so that growing copies nothing. */
public final class ValuesCollector extends Collector {
  private static final int FIRST_CHUNK = 4;
  private static final int MAX_CHUNK = 1 << 13;
  private static final int CHUNK_OVERHEAD_BYTES = 48;

  /** The newest part of a linked list. */
  private static final class Chunk {
    final double[] values;
    int size;
    @Nullable Chunk previous;

    Chunk(int capacity, @Nullable Chunk previous) {
      values = new double[capacity];
      this.previous = previous;
    }
  }

  private final AggregationPlan.Values plan;
  private final MemoryBudget budget;
  private @Nullable Chunk[] newest = {};

  ValuesCollector(AggregationPlan.Values plan, MemoryBudget budget) {
    this.plan = plan;
    this.budget = budget;
  }

  @Override
  public AggregationPlan plan() {
    return plan;
  }

  @Override
  public RowSink open(SegmentColumns segment) throws IOException {
    double[] numbers = new double[RowBlock.CAPACITY];
    FieldColumn column = plan.field().column();
    return segment.read(
        column,
        rows -> {
          column.encoding().decode(rows.values(), numbers, rows.size());
          append(rows.owners(), numbers, rows.size());
        });
  }

  private void append(int[] owners, double[] numbers, int size) {
    for (int i = 0; i < size; i++) {
      Chunk chunk = newest[owners[i]];
      if (chunk == null || chunk.size == chunk.values.length) {
        chunk = newest[owners[i]] = after(chunk);
      }
      chunk.values[chunk.size++] = numbers[i];
    }
  }

  /** Reserves twice its size, since the values are copied once when they are reduced. */
  private Chunk after(@Nullable Chunk full) {
    int capacity = full == null ? FIRST_CHUNK : Math.min(MAX_CHUNK, 2 * full.size);
    budget.reserve(CHUNK_OVERHEAD_BYTES + 2L * capacity * Double.BYTES, plan);
    return new Chunk(capacity, full);
  }

  /** Adds arrays that hold the owner's values, in no set order. The caller must not change them. */
  public void addChunksTo(List<double[]> parts, int owner) {
    for (Chunk chunk = owner == NO_OWNER ? null : newest[owner];
        chunk != null;
        chunk = chunk.previous) {
      boolean full = chunk.size == chunk.values.length;
      parts.add(full ? chunk.values : Arrays.copyOf(chunk.values, chunk.size));
    }
  }

  @Override
  void merge(Collector other, int[] ownersHere) {
    for (int owner = 0; owner < ownersHere.length; owner++) {
      Chunk theirs = ((ValuesCollector) other).newest[owner];
      if (theirs != null) {
        Chunk oldest = theirs;
        while (oldest.previous != null) {
          oldest = oldest.previous;
        }
        oldest.previous = newest[ownersHere[owner]];
        newest[ownersHere[owner]] = theirs;
      }
    }
  }

  @Override
  void reserve(int owners) {
    budget.reserve((long) (owners - newest.length) * Long.BYTES, plan);
    newest = Arrays.copyOf(newest, owners);
  }
}
