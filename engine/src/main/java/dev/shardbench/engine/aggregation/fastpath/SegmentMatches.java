package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.LiveDocsReader;
import dev.shardbench.engine.query.QueryCompiler;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.PointRangeQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * What is known, without running it, of the documents that a query matches in one segment.
 *
 * @param range that of the query as written, which the weight may have simplified
 * @param estimate about how many documents match; 0 only if none does
 * @param matchesAll whether the query is known to match every document, the deleted ones too
 */
record SegmentMatches(
    LeafReaderContext leaf,
    Weight weight,
    @Nullable Range range,
    long estimate,
    boolean matchesAll) {
  /** A query that is nothing but a range on one field. */
  record Range(String field, ValueRange values) {}

  static SegmentMatches of(
      LeafReaderContext leaf, Weight weight, @Nullable Range range, boolean mayCount)
      throws IOException {
    ScorerSupplier supplier = weight.scorerSupplier(leaf);
    int all = leaf.reader().maxDoc();
    // The cost of a range of points is an estimate, which may be 0 when there are matches.
    long cost = supplier == null ? 0 : Math.max(1, supplier.cost());
    long estimate = Math.min(cost, leaf.reader().numDocs());
    boolean mayMatchAll = mayCount && range == null && cost >= all;
    boolean matchesAll =
        QueryCompiler.unwrap(weight.getQuery()) instanceof MatchAllDocsQuery
            || (mayMatchAll && counterWithDeleted(leaf).apply(weight) == all);
    return new SegmentMatches(leaf, weight, range, estimate, matchesAll);
  }

  static @Nullable Range rangeOf(Query query) {
    return QueryCompiler.unwrap(query) instanceof PointRangeQuery points
        ? new Range(
            points.getField(), ValueRange.ofPoints(points.getLowerPoint(), points.getUpperPoint()))
        : null;
  }

  LeafReader reader() {
    return leaf.reader();
  }

  /** Passes on the matches from {@code from} up to {@code to}. It only moves forward. */
  interface Reader {
    void scan(int from, int to) throws IOException;
  }

  Reader open(BlockCollector blocks) throws IOException {
    Bits live = reader().getLiveDocs();
    if (matchesAll) {
      return (from, to) -> blocks.addRange(from, to, live);
    }
    BulkScorer scorer = weight.bulkScorer(leaf);
    return (from, to) -> {
      if (scorer != null) {
        scorer.score(blocks, live, from, to);
        blocks.flush();
      }
    };
  }

  /** The values that the query allows in this field, unless it also has other conditions. */
  Optional<ValueRange> rangeOn(String field) {
    if (matchesAll) {
      return Optional.of(ValueRange.EVERYTHING);
    }
    return range != null && range.field().equals(field)
        ? Optional.of(range.values())
        : Optional.empty();
  }

  /** The number of matches if the index holds it, and otherwise -1. */
  int countFromIndex() throws IOException {
    return matchesAll ? reader().numDocs() : weight.count(leaf);
  }

  /** Gives any query's count from the index, including deleted documents, or -1. */
  static IOFunction<Weight, Integer> counterWithDeleted(LeafReaderContext leaf) {
    if (!leaf.reader().hasDeletions()) {
      return weight -> weight.count(leaf);
    }
    IndexSearcher all = new IndexSearcher(new LiveDocsReader((CodecReader) leaf.reader(), null));
    all.setQueryCache(null);
    return weight ->
        all.createWeight(all.rewrite(weight.getQuery()), ScoreMode.COMPLETE_NO_SCORES, 1)
            .count(all.getLeafContexts().get(0));
  }
}
