package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.LongHashTable;
import java.util.Arrays;
import org.apache.lucene.util.FixedBitSet;

/** Any longs, in an open-addressed hash table. */
final class SparseKeys extends LongHashTable implements KeySet {
  /** Half the slots stay free: most probes miss, and a miss ends only at a free slot. */
  SparseKeys() {
    super(64, 0.5);
  }

  @Override
  public void add(long[] keys, int size) {
    for (int i = 0; i < size; i++) {
      add(keys[i]);
    }
  }

  @Override
  public void addAll(KeySet other) {
    addKeys((SparseKeys) other);
  }

  @Override
  public long[] toSortedArray() {
    long[] keys = toArray();
    Arrays.sort(keys);
    return keys;
  }

  @Override
  public void match(int[] documents, long[] keys, int size, FixedBitSet matches) {
    for (int i = 0; i < size; i++) {
      if (contains(keys[i])) {
        matches.set(documents[i]);
      }
    }
  }
}
