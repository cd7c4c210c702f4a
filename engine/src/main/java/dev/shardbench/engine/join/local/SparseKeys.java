package dev.shardbench.engine.join.local;

import java.util.Arrays;
import org.apache.lucene.internal.hppc.LongHashSet;
import org.apache.lucene.util.FixedBitSet;

/** Any longs, in an open-addressed hash table. */
final class SparseKeys implements KeySet {
  // Most probes miss, and a miss is cheap only when it meets an empty slot.
  private static final int FIRST_CAPACITY = 64;
  private static final double LOAD = 0.5;

  private final LongHashSet table = new LongHashSet(FIRST_CAPACITY, LOAD);

  @Override
  public int size() {
    return table.size();
  }

  void add(long key) {
    table.add(key);
  }

  @Override
  public void add(long[] keys, int size) {
    for (int i = 0; i < size; i++) {
      table.add(keys[i]);
    }
  }

  @Override
  public void addAll(KeySet other) {
    table.addAll(((SparseKeys) other).table);
  }

  @Override
  public long[] toSortedArray() {
    long[] keys = table.toArray();
    Arrays.sort(keys);
    return keys;
  }

  @Override
  public void match(int[] documents, long[] keys, int size, FixedBitSet matches) {
    for (int i = 0; i < size; i++) {
      if (table.contains(keys[i])) {
        matches.set(documents[i]);
      }
    }
  }
}
