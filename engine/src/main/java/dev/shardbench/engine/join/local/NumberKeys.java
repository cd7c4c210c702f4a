package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.Sink;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Routing;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.FixedBitSet;

/** Keys that the index encodes as longs: numbers, dates and booleans. */
sealed interface NumberKeys extends KeySet permits DenseKeys, SparseKeys {
  void add(long[] keys, int size);

  long[] toArray();

  /** Marks the documents whose key is in this set. */
  Sink matcher(FixedBitSet matches);

  @Override
  default long collect(ChildScan children) throws IOException {
    return children.numbers(this::add);
  }

  @Override
  default void scan(KeyColumn.Slice slice, FixedBitSet matches) throws IOException {
    slice.scan(matcher(matches));
  }

  @Override
  default Query lookUp(MappedField field) {
    return field.type().hasPoints()
        ? LongPoint.newSetQuery(field.name(), toArray())
        : new TermInSetQuery(
            field.name(), Arrays.stream(toArray()).mapToObj(MappedField::booleanTerm).toList());
  }

  @Override
  default List<SparseKeys> route(Routing routing) {
    List<SparseKeys> owned = Stream.generate(SparseKeys::new).limit(routing.shards()).toList();
    for (long key : toArray()) {
      owned.get(routing.shardOf(Long.toString(key), null)).add(key);
    }
    return owned;
  }
}
