package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Routing;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Distinct keys, unboxed. One thread fills a set, and any number may then read it. */
sealed interface KeySet permits NumberKeys, TextKeys {

  /** An empty set that takes any key of the type. */
  static KeySet empty(ColumnType type) {
    return type == ColumnType.TEXT ? new TextKeys() : new SparseKeys();
  }

  static KeySet of(List<Object> values, ColumnType type) {
    if (type == ColumnType.TEXT) {
      TextKeys keys = new TextKeys();
      values.forEach(value -> keys.add(new BytesRef((String) value)));
      return keys;
    }
    SparseKeys keys = new SparseKeys();
    values.forEach(value -> Encodings.encode(value, type, keys::add));
    return keys;
  }

  int size();

  /** Adds the keys of some children, and returns the number of documents read. */
  long collect(ChildScan children) throws IOException;

  /** Adds the keys of a set that was made in the same way. */
  void addAll(KeySet other);

  /** Reads the slice's keys, and marks the documents that hold one of these. */
  void scan(KeyColumn.Slice slice, FixedBitSet matches) throws IOException;

  /** The query that looks these keys up in the field's index. */
  Query lookUp(MappedField field);

  /** For each shard, the keys that route to it. The keys are text or integers. */
  List<? extends KeySet> route(Routing routing);
}
