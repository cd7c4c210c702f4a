package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.ValueRange;
import org.apache.lucene.util.FixedBitSet;

/** Distinct keys, unboxed. One thread fills a set, and any number may then read it. */
sealed interface KeySet permits DenseKeys, SparseKeys {

  /** An empty set for about so many keys from the span. */
  static KeySet suitedTo(ValueRange span, long expectedKeys) {
    return DenseKeys.suits(span, expectedKeys) ? new DenseKeys(span) : new SparseKeys();
  }

  int size();

  void add(long[] keys, int size);

  /** Adds the keys of a set that was made in the same way. */
  void addAll(KeySet other);

  long[] toSortedArray();

  /** Marks the documents whose key is in this set. */
  void match(int[] documents, long[] keys, int size, FixedBitSet matches);
}
