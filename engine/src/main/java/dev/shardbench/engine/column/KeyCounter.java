package dev.shardbench.engine.column;

import java.util.Arrays;
import java.util.List;

/**
 * Gives each row one key, whose digits are its ordinals in several complete columns, and counts the
 * rows of each key. It is for one thread.
 */
public final class KeyCounter {
  private final PackedValues[] columns;
  private final int[] radices;
  private final int[] counts;
  private final int[] keys = new int[RowBlock.CAPACITY];
  private final long[] ordinals = new long[RowBlock.CAPACITY];

  /** A column's radix is its number of terms. The first column is the most significant. */
  public KeyCounter(List<SingleValuedColumn> columns, int[] radices) {
    this.columns = columns.stream().map(SingleValuedColumn::packed).toArray(PackedValues[]::new);
    this.radices = radices;
    counts = new int[Arrays.stream(radices).reduce(1, Math::multiplyExact)];
  }

  /** By key. */
  public int[] counts() {
    return counts;
  }

  /** Returns the rows' keys, in an array that the next call overwrites. */
  public int[] count(RowBlock rows) {
    int last = columns.length - 1;
    if (rows.consecutive()
        && last <= 1
        && columns[0] instanceof PackedValues.Bytes high
        && columns[last] instanceof PackedValues.Bytes low) {
      countPairs(
          high.packed(),
          last == 0 ? 0 : radices[last],
          low.packed(),
          rows.documents()[0],
          rows.size());
      return keys;
    }
    for (int column = 0; column <= last; column++) {
      columns[column].gather(rows.documents(), ordinals, rows.size());
      append(column == 0 ? 0 : radices[column], rows.size());
    }
    countKeys(rows.size());
    return keys;
  }

  /** One or two columns of up to 256 terms need only one pass. */
  private void countPairs(byte[] high, int radix, byte[] low, int first, int size) {
    int[] keys = this.keys;
    int[] counts = this.counts;
    for (int i = 0; i < size; i++) {
      int key = (high[first + i] & 0xFF) * radix + (low[first + i] & 0xFF);
      keys[i] = key;
      counts[key]++;
    }
  }

  private void append(int radix, int size) {
    for (int i = 0; i < size; i++) {
      keys[i] = keys[i] * radix + (int) ordinals[i];
    }
  }

  private void countKeys(int size) {
    for (int i = 0; i < size; i++) {
      counts[keys[i]]++;
    }
  }
}
