package dev.shardbench.engine.index;

import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;

/** BM25 with the factor k1 + 1, which Lucene drops and Elasticsearch keeps. */
final class ScaledBm25 extends Similarity {
  private final BM25Similarity bm25 = new BM25Similarity();

  @Override
  public SimScorer scorer(float boost, CollectionStatistics collection, TermStatistics... terms) {
    SimScorer scorer = bm25.scorer(boost * (1 + bm25.getK1()), collection, terms);
    if (terms.length > 1 || terms[0].totalTermFreq() > terms[0].docFreq()) {
      return scorer;
    }
    // No document has the term twice. Lucene bounds a keyword's score by an endless frequency, and
    // would skip nothing.
    return new SimScorer() {
      @Override
      public float score(float frequency, long norm) {
        return scorer.score(1, norm);
      }
    };
  }
}
