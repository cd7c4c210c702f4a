package dev.shardbench.engine.aggregation.collect;

import java.io.IOException;

/** Has a cell for every pair of owner and code, and finds it by arithmetic. */
record DenseTable(int width) implements CellTable {

  @Override
  public int capacity(int owners) {
    return owners * width;
  }

  /** Assigns and counts in one pass. */
  void count(int[] owners, long[] codes, int[] cells, long[] counts, int size) {
    int width = this.width;
    for (int i = 0; i < size; i++) {
      int cell = owners[i] * width + (int) codes[i];
      cells[i] = cell;
      counts[cell]++;
    }
  }

  @Override
  public int add(int owner, long code) {
    return find(owner, code);
  }

  @Override
  public int find(int owner, long code) {
    return owner * width + (int) code;
  }

  @Override
  public int owner(int cell) {
    return cell / width;
  }

  @Override
  public long code(int cell) {
    return cell % width;
  }

  @Override
  public void forEach(int owner, long[] counts, BucketCollector.Visitor visitor)
      throws IOException {
    for (int code = 0, cell = owner * width; code < width; code++, cell++) {
      if (counts[cell] > 0) {
        visitor.visit(code, counts[cell], cell);
      }
    }
  }
}
