package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.Feed;
import dev.shardbench.engine.aggregation.column.Sink;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the keys of some children. It can be made only once.
 *
 * @param selected the children within the slice, which is then a whole segment; null for all
 * @param expected about how many children that is
 * @param keyType the type that the keys are wanted in: the parent key's
 */
record ChildScan(
    KeyColumn.Slice slice, @Nullable ScorerSupplier selected, long expected, ColumnType keyType) {

  /** Takes keys a block at a time, in an array that is only lent. */
  @FunctionalInterface
  interface Numbers {
    void accept(long[] keys, int size);
  }

  static ChildScan ofAll(KeyColumn.Slice slice, ColumnType keyType) {
    return new ChildScan(slice, null, (long) slice.to() - slice.from(), keyType);
  }

  /** Passes on the keys, repeats included, and returns the number of documents read. */
  long numbers(Numbers keys) throws IOException {
    FieldType stored = slice.column().field().type();
    if (Encodings.compareAsLongs(Encodings.columnType(stored), keyType)) {
      return feed(rows -> keys.accept(rows.values(), rows.size()));
    }
    return feed(
        rows -> {
          for (int i = 0; i < rows.size(); i++) {
            Object key = Keys.convert(Encodings.decode(rows.values()[i], stored), keyType);
            if (key != null) {
              Encodings.encode(key, keyType, encoded -> keys.accept(new long[] {encoded}, 1));
            }
          }
        });
  }

  /** Marks ordinals first, so that each distinct key is read once, in the dictionary's order. */
  long terms(Consumer<BytesRef> keys) throws IOException {
    SortedSetDocValues dictionary = slice.column().dictionary();
    FixedBitSet ordinals = new FixedBitSet(Math.toIntExact(dictionary.getValueCount()));
    long read = 0;
    if (selected == null && !slice.column().reader().hasDeletions()) {
      ordinals.set(0, ordinals.length());
    } else {
      DenseKeys marked = new DenseKeys(0, ordinals);
      read = feed(rows -> marked.add(rows.values(), rows.size()));
    }
    DocIdSetIterator marks = new BitSetIterator(ordinals, 0);
    while (marks.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      keys.accept(dictionary.lookupOrd(marks.docID()));
    }
    return read;
  }

  private long feed(Sink keys) throws IOException {
    KeyColumn column = slice.column();
    Feed feed = column.feed(selected == null ? column.documents() : expected, keys);
    if (selected == null) {
      feed.addRange(slice.from(), slice.to(), column.reader().getLiveDocs());
    } else {
      feed.addAll(selected.get(Long.MAX_VALUE).iterator(), column.reader().getLiveDocs());
    }
    return feed.fed();
  }
}
