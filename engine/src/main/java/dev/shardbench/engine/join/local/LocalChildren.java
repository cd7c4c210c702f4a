package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.projection.Children;
import dev.shardbench.engine.join.projection.Documents;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.lucene.internal.hppc.IntArrayList;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;

/**
 * The children of a join in the engine's own indices.
 *
 * @param queries the child query on each shard, in which every inner join has already run
 * @param finder finds the documents of a side that hold some keys
 */
record LocalChildren(
    Side side, Map<Shard, Weight> queries, BiFunction<Side, KeySet, Matches> finder)
    implements Children {

  Weight queryOn(Shard shard) {
    return Objects.requireNonNull(queries.get(shard));
  }

  @Override
  public ColumnType type(String field, String path) {
    return Side.typeOf(side.shards(), field, path);
  }

  /** The join run backwards: from the keys of a few parents to their children. */
  @Override
  public Documents withKeys(List<Object> keys, List<String> fields) {
    Matches matches = finder.apply(side, KeySet.of(keys, side.type()));
    SegmentDocuments children = new SegmentDocuments();
    try {
      for (KeyColumn column : side.columns()) {
        IntArrayList selected = selected(column, matches.in(column));
        if (!selected.isEmpty()) {
          children.add(column.shard(), column.reader(), selected);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return children;
  }

  private IntArrayList selected(KeyColumn column, FixedBitSet candidates) throws IOException {
    int count = candidates.cardinality();
    IntArrayList selected = new IntArrayList(count);
    ScorerSupplier query = count == 0 ? null : queryOn(column.shard()).scorerSupplier(column.leaf());
    if (query == null) {
      return selected;
    }
    DocIdSetIterator both =
        ConjunctionUtils.intersectIterators(
            List.of(new BitSetIterator(candidates, count), query.get(count).iterator()));
    Bits live = column.reader().getLiveDocs();
    while (both.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      if (live == null || live.get(both.docID())) {
        selected.add(both.docID());
      }
    }
    return selected;
  }
}
