package dev.shardbench.engine.source;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Gathers a source's rows into batches, and counts them. Call {@link #flush} after the last. */
public final class BatchWriter {
  private static final int ROWS = 4096;
  private static final long MAX_BYTES = 4 << 20;

  private final ReadCounters counters;
  private final Consumer<Batch> batches;
  private final Column[] columns;
  private int rows;

  public BatchWriter(List<ColumnType> types, ReadCounters counters, Consumer<Batch> batches) {
    this.counters = counters;
    this.batches = batches;
    this.columns = types.stream().map(Column::new).toArray(Column[]::new);
  }

  /** Adds an integer, a boolean as 0 or 1, or a timestamp in epoch microseconds, to the row. */
  public void addLong(int column, long value) {
    columns[column].addPrimitive(value);
  }

  public void addDouble(int column, double value) {
    // Adding zero turns -0.0 into 0.0, so that equal numbers are equal keys.
    addLong(column, Double.doubleToLongBits(value + 0.0));
  }

  /** Adds a value of the class that the column's type gives. */
  public void add(int column, Object value) {
    Column target = columns[column];
    switch (target.type()) {
      case INTEGER -> addLong(column, ((Number) value).longValue());
      case FLOAT -> addDouble(column, Keys.widen(((Number) value).floatValue()));
      case DOUBLE -> addDouble(column, ((Number) value).doubleValue());
      case BOOLEAN -> addLong(column, (Boolean) value ? 1 : 0);
      case TIMESTAMP -> addLong(column, Keys.microseconds((Instant) value));
      case DECIMAL -> target.addObject(((BigDecimal) value).stripTrailingZeros());
      case TEXT, UUID -> target.addObject(value);
    }
  }

  public void endRow() {
    long bytes = 0;
    for (Column column : columns) {
      column.endRow();
      bytes += column.heapBytes();
    }
    if (++rows == ROWS || bytes > MAX_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (rows == 0) {
      return;
    }
    Batch batch = new Batch(rows, List.of(columns));
    counters.addRows(rows);
    rows = 0;
    Arrays.setAll(columns, i -> new Column(columns[i].type()));
    batches.accept(batch);
  }
}
