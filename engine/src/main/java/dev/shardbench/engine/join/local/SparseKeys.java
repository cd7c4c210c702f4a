package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.Sink;
import org.apache.lucene.internal.hppc.LongHashSet;
import org.apache.lucene.util.FixedBitSet;

/** Any longs, in an open-addressed hash table. */
final class SparseKeys implements NumberKeys {
  private final LongHashSet table = new LongHashSet();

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
  public long[] toArray() {
    return table.toArray();
  }

  @Override
  public Sink matcher(FixedBitSet matches) {
    return rows -> match(rows.documents(), rows.values(), rows.size(), matches);
  }

  void match(int[] documents, long[] keys, int size, FixedBitSet matches) {
    for (int i = 0; i < size; i++) {
      if (table.contains(keys[i])) {
        matches.set(documents[i]);
      }
    }
  }
}
