package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.apache.lucene.search.ScorerSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the keys of some children. It can be made only once.
 *
 * @param selected the children within the slice, which is then a whole segment; null for all
 * @param expected about how many children that is
 */
record ChildScan(KeyColumn.Slice slice, @Nullable ScorerSupplier selected, long expected) {

  /** Emits the keys, repeats included, in reused arrays. Returns how many documents it read. */
  long read(ColumnType type, ObjIntConsumer<long[]> keys) throws IOException {
    FieldType stored = slice.column().field().type();
    if (KeyEncodings.compareAsLongs(ColumnType.of(stored), type)) {
      return scan(rows -> keys.accept(rows.values(), rows.size()));
    }
    return scan(
        rows -> {
          for (int i = 0; i < rows.size(); i++) {
            long[] converted = KeyEncodings.convert(rows.values()[i], stored, type);
            keys.accept(converted, converted.length);
          }
        });
  }

  private long scan(RowSink keys) throws IOException {
    if (selected == null) {
      return slice.scan(keys);
    }
    BlockCollector blocks = slice.column().blocks(expected, keys);
    blocks.addAll(selected.get(Long.MAX_VALUE).iterator(), slice.column().reader().getLiveDocs());
    return blocks.collected();
  }
}
