package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import org.apache.lucene.search.ScorerSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the keys of some children. It can be made only once.
 *
 * @param selected the children within the slice, which is then a whole segment; null for all
 * @param expected about how many children that is
 */
record ChildScan(KeyColumn.Slice slice, @Nullable ScorerSupplier selected, long expected) {

  /** Takes keys a block at a time, in an array that is only lent. */
  @FunctionalInterface
  interface Blocks {
    void accept(long[] keys, int size);
  }

  /** Passes on the keys in a type, repeats included, and returns the number of documents read. */
  long read(ColumnType type, Blocks keys) throws IOException {
    FieldType stored = slice.column().field().type();
    if (KeyEncodings.compareAsLongs(ColumnType.of(stored), type)) {
      return blocks(rows -> keys.accept(rows.values(), rows.size()));
    }
    return blocks(
        rows -> {
          for (int i = 0; i < rows.size(); i++) {
            long[] converted = KeyEncodings.convert(rows.values()[i], stored, type);
            keys.accept(converted, converted.length);
          }
        });
  }

  private long blocks(RowSink keys) throws IOException {
    if (selected == null) {
      return slice.scan(keys);
    }
    BlockCollector blocks = slice.column().blocks(expected, keys);
    blocks.addAll(selected.get(Long.MAX_VALUE).iterator(), slice.column().reader().getLiveDocs());
    return blocks.collected();
  }
}
