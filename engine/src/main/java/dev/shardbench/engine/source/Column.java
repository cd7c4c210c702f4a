package dev.shardbench.engine.source;

import dev.shardbench.engine.memory.HeapBudget;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;

/**
 * One column of a batch. A row has any number of values, at the positions from {@link #start} up to
 * {@link #end}; a null has none. Numbers, booleans and timestamps are held unboxed.
 */
public final class Column {
  private static final int FIRST_CAPACITY = 16;

  private final ColumnType type;
  private int[] starts = new int[FIRST_CAPACITY];
  private long[] primitives = {};
  private Object[] objects = {};
  private int rows;
  private int size;
  private long objectBytes;

  Column(ColumnType type) {
    this.type = type;
  }

  public ColumnType type() {
    return type;
  }

  public int start(int row) {
    return starts[row];
  }

  public int end(int row) {
    return starts[row + 1];
  }

  /** The value, of the class that {@link ColumnType} gives. */
  public Object valueAt(int position) {
    return switch (type) {
      case INTEGER -> Long.valueOf(primitives[position]);
      case FLOAT, DOUBLE -> Double.valueOf(Double.longBitsToDouble(primitives[position]));
      case BOOLEAN -> Boolean.valueOf(primitives[position] != 0);
      case TIMESTAMP -> instant(primitives[position]);
      case DECIMAL, TEXT, UUID -> objects[position];
    };
  }

  private static Instant instant(long microseconds) {
    return Instant.ofEpochSecond(microseconds / 1_000_000, microseconds % 1_000_000 * 1000);
  }

  long heapBytes() {
    return (long) Integer.BYTES * (starts.length + objects.length)
        + (long) Long.BYTES * primitives.length
        + objectBytes;
  }

  Column keep(int[] wantedRows) {
    Column kept = new Column(type);
    for (int row : wantedRows) {
      for (int i = start(row); i < end(row); i++) {
        if (objects.length > 0) {
          kept.addObject(objects[i]);
        } else {
          kept.addPrimitive(primitives[i]);
        }
      }
      kept.endRow();
    }
    return kept;
  }

  void addPrimitive(long value) {
    if (size == primitives.length) {
      primitives = Arrays.copyOf(primitives, Math.max(FIRST_CAPACITY, size * 4));
    }
    primitives[size++] = value;
  }

  void addObject(Object value) {
    if (size == objects.length) {
      objects = Arrays.copyOf(objects, Math.max(FIRST_CAPACITY, size * 4));
    }
    objects[size++] = value;
    objectBytes += HeapBudget.sizeOf(value);
  }

  void endRow() {
    if (++rows == starts.length) {
      starts = Arrays.copyOf(starts, rows * 4);
    }
    starts[rows] = size;
  }
}
