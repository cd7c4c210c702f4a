package dev.shardbench.engine.search;

import java.io.IOException;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Counts matches until there are more than a limit, from a segment's metadata where it can. */
final class MatchCounter extends SimpleCollector {
  private final int limit;
  private @Nullable Weight weight;
  private long matches;

  MatchCounter(int limit) {
    this.limit = limit;
  }

  long matches() {
    return matches;
  }

  @Override
  public void setWeight(Weight weight) {
    this.weight = weight;
  }

  @Override
  protected void doSetNextReader(LeafReaderContext segment) throws IOException {
    int known = matches > limit ? 0 : weight == null ? -1 : weight.count(segment);
    if (known >= 0) {
      matches += known;
      throw new CollectionTerminatedException();
    }
  }

  @Override
  public void collect(int document) {
    if (++matches > limit) {
      throw new CollectionTerminatedException();
    }
  }

  @Override
  public ScoreMode scoreMode() {
    return ScoreMode.COMPLETE_NO_SCORES;
  }
}
