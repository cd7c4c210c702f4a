package dev.shardbench.engine.aggregation.collect;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Has a cell only for the pairs of owner and code that occur, and finds it by hashing. */
final class SparseTable implements CellTable {
  /** Small tables get more slots, because a probe that misses costs a mispredicted branch. */
  private static final int MOST_ROOMY_CELLS = 1 << 12;

  private static final int BYTES_PER_CELL = Long.BYTES + 5 * Integer.BYTES;

  private final LongConsumer reserveBytes;
  private long[] codes = new long[16];
  private int[] owners = new int[16];
  private int size;

  /** A cell plus one, or 0 if the slot is free. */
  private int[] slots = new int[128];

  private int @Nullable [] firstOfOwner;
  private int[] nextOfCell = {};

  SparseTable(LongConsumer reserveBytes) {
    this.reserveBytes = reserveBytes;
  }

  int size() {
    return size;
  }

  @Override
  public int capacity(int owners) {
    return codes.length;
  }

  @Override
  public void assign(int[] owners, long[] codes, int[] cells, int size) {
    for (int i = 0; i < size; i++) {
      cells[i] = add(owners[i], codes[i]);
    }
  }

  @Override
  public int add(int owner, long code) {
    int cell = find(owner, code);
    return cell == NONE ? insert(owner, code) : cell;
  }

  @Override
  public int find(int owner, long code) {
    int mask = slots.length - 1;
    for (int slot = hash(owner, code) & mask; ; slot = (slot + 1) & mask) {
      int cell = slots[slot] - 1;
      if (cell == NONE || (codes[cell] == code && owners[cell] == owner)) {
        return cell;
      }
    }
  }

  private int insert(int owner, long code) {
    if (size == codes.length) {
      grow();
    }
    codes[size] = code;
    owners[size] = owner;
    place(size);
    return size++;
  }

  private void place(int cell) {
    int mask = slots.length - 1;
    int slot = hash(owners[cell], codes[cell]) & mask;
    while (slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = cell + 1;
  }

  private void grow() {
    reserveBytes.accept((long) size * BYTES_PER_CELL);
    int capacity = Math.multiplyExact(size, 2);
    codes = Arrays.copyOf(codes, capacity);
    owners = Arrays.copyOf(owners, capacity);
    slots = new int[Math.multiplyExact(capacity, capacity <= MOST_ROOMY_CELLS ? 8 : 2)];
    for (int cell = 0; cell < size; cell++) {
      place(cell);
    }
  }

  private static int hash(int owner, long code) {
    long mixed = (code + owner * 0xC2B2AE3D27D4EB4FL) * 0x9E3779B97F4A7C15L;
    return (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  @Override
  public int owner(int cell) {
    return owners[cell];
  }

  @Override
  public long code(int cell) {
    return codes[cell];
  }

  @Override
  public void forEach(int owner, long[] counts, BucketCollector.Visitor visitor) throws IOException {
    if (firstOfOwner == null) {
      firstOfOwner = link();
    }
    int first = owner < firstOfOwner.length ? firstOfOwner[owner] : NONE;
    for (int cell = first; cell != NONE; cell = nextOfCell[cell]) {
      if (counts[cell] > 0) {
        visitor.visit(codes[cell], counts[cell], cell);
      }
    }
  }

  private int[] link() {
    int[] first = new int[Arrays.stream(owners, 0, size).max().orElse(-1) + 1];
    Arrays.fill(first, NONE);
    nextOfCell = new int[size];
    for (int cell = size - 1; cell >= 0; cell--) {
      nextOfCell[cell] = first[owners[cell]];
      first[owners[cell]] = cell;
    }
    return first;
  }
}
