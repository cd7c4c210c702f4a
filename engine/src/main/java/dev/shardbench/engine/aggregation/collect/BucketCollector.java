package dev.shardbench.engine.aggregation.collect;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.index.IndexMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.jspecify.annotations.Nullable;

/** Counts documents into a cell per owner and bucket, and hands them on to the sub-aggregations. */
public final class BucketCollector extends Collector implements DistinctCodes {

  /** Receives one bucket. */
  @FunctionalInterface
  public interface Visitor {
    void visit(long code, long count, int cell) throws IOException;
  }

  private final AggregationPlan.Buckets plan;
  private final Bucketing bucketing;
  private final MemoryBudget budget;
  private final CellTable table;
  private final List<Collector> children = new ArrayList<>();
  private long[] counts = {};
  private int owners;

  BucketCollector(
      AggregationPlan.Buckets plan, long maxOwners, CellLayout layout, MemoryBudget budget) {
    this.plan = plan;
    this.budget = budget;
    bucketing = plan.bucketing().forCollector();
    long width = bucketing.width();
    boolean dense = layout.isDense(maxOwners, width);
    table =
        dense ? new DenseTable((int) width) : new SparseTable(bytes -> budget.reserve(bytes, plan));
    long maxCells = dense ? Bucketing.cells(maxOwners, width) : Long.MAX_VALUE;
    for (AggregationPlan child : plan.children()) {
      children.add(child.newCollector(maxCells, layout, budget));
    }
  }

  /** Whether any document of the segment has a {@code _doc_count}. */
  public static boolean hasWeights(LeafReader segment) {
    return segment.getFieldInfos().fieldInfo(IndexMapping.DOC_COUNT) != null;
  }

  @Override
  public AggregationPlan.Buckets plan() {
    return plan;
  }

  public Collector child(int position) {
    return children.get(position);
  }

  @Override
  public RowSink open(SegmentColumns segment) throws IOException {
    RowSink below = openChildren(segment);
    NumericDocValues weights = segment.reader().getNumericDocValues(IndexMapping.DOC_COUNT);
    int[] cells = new int[RowBlock.CAPACITY];
    RowSink counting =
        rows -> {
          count(rows, cells, weights);
          below.accept(rows.withOwners(cells));
        };
    return bucketing.open(segment, counting);
  }

  /** A stage for rows whose owners are cells of this collector. It counts nothing here. */
  public RowSink openChildren(SegmentColumns segment) throws IOException {
    RowSink[] sinks = new RowSink[children.size()];
    for (int i = 0; i < sinks.length; i++) {
      sinks[i] = children.get(i).open(segment);
    }
    return RowSink.all(sinks);
  }

  /** Adds to the count of a top-level bucket, or takes from it, and returns its cell. */
  public int add(long code, long count) {
    return add(0, code, count);
  }

  /** The same for a bucket of any owner. */
  public int add(int owner, long code, long count) {
    int cell = table.add(owner, code);
    reserve(owners);
    counts[cell] += count;
    return cell;
  }

  /** Visits each of an owner's buckets that has documents, in no set order. */
  public void forEach(int owner, Visitor visitor) throws IOException {
    if (owner != NO_OWNER) {
      table.forEach(owner, counts, visitor);
    }
  }

  /** The cell of a bucket, or {@link #NO_OWNER} if it has none. */
  public int find(int owner, long code) {
    return owner == NO_OWNER ? NO_OWNER : table.find(owner, code);
  }

  @Override
  public Bucketing bucketing() {
    return bucketing;
  }

  @Override
  public long distinctCount(int owner) throws IOException {
    long[] codes = {0};
    forEach(owner, (code, count, cell) -> codes[0]++);
    return codes[0];
  }

  @Override
  public LongStream sortedCodes(int owner) throws IOException {
    LongStream.Builder codes = LongStream.builder();
    forEach(owner, (code, count, cell) -> codes.add(code));
    return codes.build().sorted();
  }

  /** Reserves memory from the search's budget, for objects built from these cells. */
  public void reserveBytes(long bytes) {
    budget.reserve(bytes, plan);
  }

  public long count(int cell) {
    return cell == NO_OWNER ? 0 : counts[cell];
  }

  private void count(RowBlock rows, int[] cells, @Nullable NumericDocValues weights)
      throws IOException {
    if (table instanceof SparseTable sparse) {
      sparse.assign(rows.owners(), rows.values(), cells, rows.size());
      reserve(owners);
      increment(counts, cells, rows.size());
    } else {
      ((DenseTable) table).count(rows.owners(), rows.values(), cells, counts, rows.size());
    }
    for (int i = 0; weights != null && i < rows.size(); i++) {
      counts[cells[i]] += weights.advanceExact(rows.documents()[i]) ? weights.longValue() - 1 : 0;
    }
  }

  @Override
  void reserve(int newOwners) {
    owners = newOwners;
    int capacity = table.capacity(owners);
    if (capacity > counts.length) {

      if (plan.returnsEveryBucket() && table instanceof SparseTable sparse) {
        Limits.checkBuckets(sparse.size(), plan.path());
      }
      budget.reserve((long) (capacity - counts.length) * Long.BYTES, plan);
      counts = Arrays.copyOf(counts, capacity);
      children.forEach(child -> child.reserve(capacity));
    }
  }

  @Override
  void merge(Collector collector, int[] ownersHere) {
    BucketCollector other = (BucketCollector) collector;
    int[] cellsHere = new int[other.counts.length];
    Arrays.fill(cellsHere, NO_OWNER);
    other.table.forEachOfAll(
        other.counts,
        (owner, code, cell) -> cellsHere[cell] = add(ownersHere[owner], code, other.counts[cell]));
    for (int i = 0; i < children.size(); i++) {
      children.get(i).merge(other.children.get(i), cellsHere);
    }
  }
}
