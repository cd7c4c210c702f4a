package dev.shardbench.engine.search;

import java.io.IOException;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FilterCollector;
import org.apache.lucene.search.FilterLeafCollector;
import org.apache.lucene.search.LeafCollector;

/** Counts the documents that reach a collector, which may still skip non-competitive ones. */
final class CountingCollector extends FilterCollector {
  private long count;

  CountingCollector(Collector collector) {
    super(collector);
  }

  long count() {
    return count;
  }

  @Override
  public LeafCollector getLeafCollector(LeafReaderContext segment) throws IOException {
    return new FilterLeafCollector(super.getLeafCollector(segment)) {
      @Override
      public void collect(int document) throws IOException {
        count++;
        in.collect(document);
      }

      @Override
      public DocIdSetIterator competitiveIterator() throws IOException {
        return in.competitiveIterator();
      }
    };
  }
}
