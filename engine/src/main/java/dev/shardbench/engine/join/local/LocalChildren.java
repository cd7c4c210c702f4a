package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.projection.ChildReader;
import dev.shardbench.engine.join.projection.ParentChildIndex;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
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
 * @param finder finds the documents of the children's side that hold some keys
 */
record LocalChildren(
    JoinSide parents,
    JoinSide side,
    Map<Shard, Weight> queries,
    Function<KeySet, JoinMatches> finder)
    implements ChildReader<SegmentDocuments> {

  Weight queryOn(Shard shard) {
    return Objects.requireNonNull(queries.get(shard));
  }

  @Override
  public ColumnType type(String field, String path) {
    return JoinSide.typeOf(side.shards(), field, path);
  }

  /** The reverse join: looks up the children of a few parents by the parents' keys. */
  @Override
  public Found<SegmentDocuments> of(
      SegmentDocuments someParents, List<String> fields, HeapBudget budget) {
    try {
      long[][] parentKeys = someParents.keys(parents, side.type());
      JoinMatches matches = finder.apply(distinct(parentKeys));
      SegmentDocuments children = new SegmentDocuments(budget);
      for (KeyColumn column : side.columns()) {
        int[] selected = selected(column, matches.in(column));
        if (selected.length > 0) {
          children.add(column.shard(), column.reader(), selected);
        }
      }
      return new Found<>(
          children, new ParentChildIndex(parentKeys, children.keys(side, side.type())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static KeySet distinct(long[][] keys) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (long[] ofParent : keys) {
      for (long key : ofParent) {
        min = Math.min(min, key);
        max = Math.max(max, key);
      }
    }
    KeySet distinct = KeySet.suitedTo(new ValueRange(min, max), keys.length);
    for (long[] ofParent : keys) {
      distinct.add(ofParent, ofParent.length);
    }
    return distinct;
  }

  private int[] selected(KeyColumn column, FixedBitSet candidates) throws IOException {
    int count = candidates.cardinality();

    ScorerSupplier query =
        count == 0 ? null : queryOn(column.shard()).scorerSupplier(column.leaf());
    if (query == null) {
      return new int[0];
    }
    DocIdSetIterator both =
        ConjunctionUtils.intersectIterators(
            List.of(new BitSetIterator(candidates, count), query.get(count).iterator()));
    Bits live = column.reader().getLiveDocs();
    int[] selected = new int[count];
    int size = 0;
    while (both.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      if (live == null || live.get(both.docID())) {
        selected[size++] = both.docID();
      }
    }
    return Arrays.copyOf(selected, size);
  }
}
