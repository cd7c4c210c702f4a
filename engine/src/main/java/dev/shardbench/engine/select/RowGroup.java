package dev.shardbench.engine.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one step under one parent. With a limit, it holds about twice that many at most. */
final class RowGroup {
  private static final int SLACK = 16;

  private final Step.Window window;
  private final List<ResultRow> rows = new ArrayList<>();
  private @Nullable ResultRow latest;
  private long heapBytes;

  RowGroup(Step.Window window) {
    this.window = window;
  }

  /** Adds a row, once however many of its keys match, and returns how much the group grew. */
  int add(ResultRow row) {
    if (row.equals(latest)) {
      return 0;
    }
    latest = row;
    int before = rows.size();
    rows.add(row);
    heapBytes += row.heapBytes();
    if (rows.size() > 2 * window.end() + SLACK) {
      sortAndLimit();
      heapBytes = rows.stream().mapToLong(ResultRow::heapBytes).sum();
    }
    return rows.size() - before;
  }

  /** Called once, after the last row. */
  void finish() {
    sortAndLimit();
    if (window.offset() > 0) {
      rows.subList(0, Math.min(window.offset(), rows.size())).clear();
    }
  }

  /** The size of the rows while they are being added, those shared with other groups included. */
  long heapBytes() {
    return heapBytes;
  }

  List<ResultRow> rows() {
    return rows;
  }

  private void sortAndLimit() {
    rows.sort((left, right) -> left.compare(right, window.descending()));
    if (rows.size() > window.end()) {
      rows.subList((int) window.end(), rows.size()).clear();
    }
  }
}
