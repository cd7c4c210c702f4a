package dev.shardbench.engine.select;

import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.Column;
import dev.shardbench.engine.source.Keys;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row that matched a parent. Parents with the same key share it. */
final class ResultRow {
  private static final RowGroup[] NO_GROUPS = {};
  private static final long ROW_BYTES = 64;

  /** A step's group under this row, and this row's key while the step is read. */
  private static final long STEP_BYTES = 384;

  /** Each is null, one value, or an array of several. */
  private final @Nullable Object[] cells;

  /** The rows of each deferred step, by its position among this row's steps. */
  private final RowGroup[] groups;

  private final long heapBytes;

  ResultRow(StepPlan plan, Batch batch, int row) {
    cells = new Object[plan.kept()];
    groups = plan.steps().isEmpty() ? NO_GROUPS : new RowGroup[plan.steps().size()];
    long bytes = ROW_BYTES + groups.length * STEP_BYTES + (long) Integer.BYTES * cells.length;
    for (int position = 0; position < cells.length; position++) {
      Column column = batch.column(position);
      int start = column.start(row);
      int count = column.end(row) - start;
      if (count == 1) {
        Object value = column.valueAt(start);
        bytes += HeapBudget.sizeOf(value);
        cells[position] = value;
      } else if (count > 1) {
        Object[] values = new Object[count];
        Arrays.setAll(values, i -> column.valueAt(start + i));
        bytes += Arrays.stream(values).mapToLong(HeapBudget::sizeOf).sum();
        cells[position] = values;
      }
    }
    heapBytes = bytes;
  }

  long heapBytes() {
    return heapBytes;
  }

  @Nullable Object cell(int position) {
    return cells[position];
  }

  List<Object> values(int position) {
    return values(cells[position]);
  }

  RowGroup group(int step) {
    return groups[step];
  }

  void attach(int step, RowGroup group) {
    groups[step] = group;
  }

  /** By each cell in turn, with no value last. Only the first cell may descend. */
  int compare(ResultRow other, boolean descending) {
    for (int position = 0; position < cells.length; position++) {
      Object mine = cells[position];
      Object theirs = other.cells[position];
      int order;
      if (mine == null || theirs == null) {
        order = Boolean.compare(mine == null, theirs == null);
      } else {
        order = descending && position == 0 ? compare(theirs, mine) : compare(mine, theirs);
      }
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static int compare(Object left, Object right) {
    return left instanceof Object[] || right instanceof Object[]
        ? Arrays.compare(values(left).toArray(), values(right).toArray(), Keys::compare)
        : Keys.compare(left, right);
  }

  private static List<Object> values(@Nullable Object cell) {
    if (cell == null) {
      return List.of();
    }
    return cell instanceof Object[] several ? Arrays.asList(several) : List.of(cell);
  }
}
