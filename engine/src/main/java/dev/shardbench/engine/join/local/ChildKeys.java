package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;

/**
 * The keys of a join's children, with size estimates, before they are read.
 *
 * @param expected about how many children there are
 * @param type the parent key's type, in which the keys will be read
 * @param span bounds the keys in that type
 */
record ChildKeys(List<ChildScan> scans, long expected, ColumnType type, ValueRange span) {

  static ChildKeys of(LocalChildren children) throws IOException {
    JoinSide side = children.side();
    ColumnType type = children.parents().type();
    ValueRange span =
        KeyEncodings.compareAsLongs(side.type(), type) ? side.span() : ValueRange.EVERYTHING;
    List<ChildScan> scans = new ArrayList<>();
    for (KeyColumn column : side.columns()) {
      Weight query = children.queryOn(column.shard());
      if (query.getQuery() instanceof MatchAllDocsQuery) {
        for (KeyColumn.Slice slice : column.slices()) {
          scans.add(new ChildScan(slice, null, (long) slice.to() - slice.from()));
        }
        continue;
      }
      ScorerSupplier selected = query.scorerSupplier(column.leaf());
      if (selected != null) {
        KeyColumn.Slice whole = new KeyColumn.Slice(column, 0, column.documents());
        scans.add(new ChildScan(whole, selected, Math.min(selected.cost(), whole.to())));
      }
    }
    return new ChildKeys(scans, scans.stream().mapToLong(ChildScan::expected).sum(), type, span);
  }

  boolean areDense() {
    return DenseKeys.suits(span, expected);
  }

  /** Each thread fills a set of its own, and the sets are then merged. */
  KeySet collect(ParallelExecutor parallel, Trace trace) {
    ParallelExecutor.Work<KeySet, ChildScan> read =
        (keys, scan) -> trace.count(Trace.DOCUMENTS_VISITED, scan.read(type, keys::add));
    double nanos = JoinCosts.scan(expected, areDense());
    List<KeySet> sets = parallel.run(nanos, scans, () -> KeySet.suitedTo(span, expected), read);
    if (sets.isEmpty()) {
      return new SparseKeys();
    }
    sets.subList(1, sets.size()).forEach(sets.get(0)::addAll);
    return sets.get(0);
  }
}
