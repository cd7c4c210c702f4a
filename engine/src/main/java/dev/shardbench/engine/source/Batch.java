package dev.shardbench.engine.source;

import java.util.List;

/** Some rows, as one column for each that the read named, in its order. It may be kept. */
public record Batch(int rows, List<Column> columns) {
  public Column column(int position) {
    return columns.get(position);
  }

  /** About how much of the heap it takes. */
  public long heapBytes() {
    return columns.stream().mapToLong(Column::heapBytes).sum();
  }
}
