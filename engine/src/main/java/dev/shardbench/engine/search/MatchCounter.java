package dev.shardbench.engine.search;

import java.io.IOException;
import java.util.OptionalInt;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.Weight;

/** Counts matches until there are more than a limit, from a segment's metadata where it can. */
final class MatchCounter implements LeafCollector {
  private final int limit;
  private long matches;
  private long visited;

  private MatchCounter(int limit) {
    this.limit = limit;
  }

  static long count(ShardSearch search, int limit) throws IOException {
    Weight weight = search.shard().createWeight(new ConstantScoreQuery(search.plan().query()));
    MatchCounter counter = new MatchCounter(limit);
    TermAndRange pair = TermAndRange.of(search.plan().query(), search.shard());
    for (LeafReaderContext leaf : search.shard().reader().leaves()) {
      if (counter.matches > limit) {
        break;
      }
      OptionalInt counted =
          pair == null ? OptionalInt.empty() : pair.count(leaf, limit - counter.matches);
      if (counted.isPresent()) {
        counter.matches += counted.getAsInt();
        counter.visited += counted.getAsInt();
      } else {
        counter.add(weight, leaf);
      }
    }
    search.countVisited(counter.visited);
    return counter.matches;
  }

  private void add(Weight weight, LeafReaderContext leaf) throws IOException {
    int known = weight.count(leaf);
    BulkScorer scorer = known < 0 ? weight.bulkScorer(leaf) : null;
    matches += Math.max(0, known);
    try {
      if (scorer != null) {
        scorer.score(this, leaf.reader().getLiveDocs(), 0, DocIdSetIterator.NO_MORE_DOCS);
      }
    } catch (CollectionTerminatedException pastTheLimit) {
      // The count is complete.
    }
  }

  @Override
  public void setScorer(Scorable scorer) {}

  @Override
  public void collect(int document) {
    visited++;
    if (++matches > limit) {
      throw new CollectionTerminatedException();
    }
  }
}
