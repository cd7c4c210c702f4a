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
  public void forEachOfAll(long[] counts, Visitor visitor) {
    for (int owner = 0, cell = 0; cell < counts.length; owner++) {
      for (int code = 0; code < width; code++, cell++) {
        if (counts[cell] > 0) {
          visitor.visit(owner, code, cell);
        }
      }
    }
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
