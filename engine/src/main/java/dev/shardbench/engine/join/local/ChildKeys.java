package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.Span;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;

/**
 * The keys of a join's children, measured but not yet read.
 *
 * @param type the parent key's type, in which they will be read
 * @param span bounds the keys, unless they are text or must be converted
 */
record ChildKeys(List<ChildScan> scans, ColumnType type, Span span) {

  static ChildKeys of(LocalChildren children, ColumnType type) throws IOException {
    Side side = children.side();
    boolean bounded = type != ColumnType.TEXT && Encodings.compareAsLongs(side.type(), type);
    Span span = bounded ? Span.EMPTY : Span.EVERYTHING;
    List<ChildScan> scans = new ArrayList<>();
    for (KeyColumn column : side.columns()) {
      span = bounded ? span.union(column.span()) : span;
      Weight query = children.queryOn(column.shard());
      if (query.getQuery() instanceof MatchAllDocsQuery) {
        column.slices().forEach(slice -> scans.add(ChildScan.ofAll(slice, type)));
        continue;
      }
      ScorerSupplier selected = query.scorerSupplier(column.leaf());
      if (selected != null) {
        KeyColumn.Slice whole = new KeyColumn.Slice(column, 0, column.documents());
        scans.add(new ChildScan(whole, selected, Math.min(selected.cost(), whole.to()), type));
      }
    }
    return new ChildKeys(scans, type, span);
  }

  /** About how many keys will be stored, at most. Text is read once for each dictionary. */
  long mostKeys() {
    long keys = 0;
    for (ChildScan scan : scans) {
      KeyColumn column = scan.slice().column();
      keys += column.isText() ? Math.min(scan.expected(), column.terms()) : scan.expected();
    }
    return keys;
  }

  boolean areDense() {
    return type != ColumnType.TEXT && DenseKeys.suits(span, mostKeys());
  }

  double cost(boolean dense) {
    return scans.stream().mapToDouble(scan -> Costs.collect(scan, dense)).sum();
  }

  /** Each thread fills a set of its own, and the smaller sets are then added to the largest. */
  KeySet collect(Crew crew, Trace trace) {
    boolean dense = areDense();
    List<KeySet> sets =
        crew.forWork(cost(dense))
            .run(
                scans,
                () -> dense ? new DenseKeys(span) : KeySet.empty(type),
                (keys, scan) -> trace.count(Trace.DOCUMENTS_VISITED, keys.collect(scan)));
    KeySet union =
        sets.stream().max(Comparator.comparingInt(KeySet::size)).orElseGet(() -> KeySet.empty(type));
    sets.stream().filter(set -> set != union).forEach(union::addAll);
    return union;
  }
}
