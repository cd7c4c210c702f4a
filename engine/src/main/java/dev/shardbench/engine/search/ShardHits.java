package dev.shardbench.engine.search;

import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopDocsCollector;
import org.apache.lucene.search.TopFieldCollector;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.TopScoreDocCollectorManager;

/**
 * The best hits of one shard.
 *
 * @param matches exact up to the limit asked for, and otherwise some number above that limit
 * @param maxScore NaN where there is none to report
 */
record ShardHits(ScoreDoc[] best, long matches, float maxScore) {
  private static final ScoreDoc[] NONE = {};

  static ShardHits collect(
      IndexSearcher searcher, CompiledSearch plan, HitsRequest request, int countUpTo, Trace trace)
      throws IOException {
    Query query = plan.query();
    if (request.size() == 0) {
      MatchCounter counter = new MatchCounter(countUpTo);
      if (countUpTo != HitsRequest.NO_TOTAL) {
        search(searcher, query, counter, trace);
      }
      return new ShardHits(NONE, counter.matches(), Float.NaN);
    }
    int documents = searcher.getIndexReader().maxDoc();
    int wanted = Math.max(1, Math.min(request.from() + request.size(), documents));
    int threshold = Math.max(0, countUpTo);
    HitOrder order = plan.order();
    TopDocsCollector<?> collector =
        order == null
            ? new TopScoreDocCollectorManager(wanted, null, threshold, false).newCollector()
            : new TopFieldCollectorManager(order.sort, wanted, null, threshold, false)
                .newCollector();
    search(searcher, query, collector, trace);
    TopDocs top = collector.topDocs();
    ScoreDoc[] best = top.scoreDocs;
    if (best.length == 0) {
      return new ShardHits(NONE, 0, Float.NaN);
    }
    float maxScore = order == null ? best[0].score : scoreSorted(searcher, query, request, best);
    return new ShardHits(best, top.totalHits.value, maxScore);
  }

  /** Gives sorted hits their scores where the request reveals them, and returns the highest. */
  private static float scoreSorted(
      IndexSearcher searcher, Query query, HitsRequest request, ScoreDoc[] best)
      throws IOException {
    if (request.trackScores()) {
      TopFieldCollector.populateScores(best, searcher, query);
      return searcher.search(query, 1).scoreDocs[0].score;
    }
    for (int level = 0; level < request.sort().size(); level++) {
      if (request.sort().get(level).isScore()) {
        for (ScoreDoc hit : best) {
          hit.score = (Float) ((FieldDoc) hit).fields[level];
        }
      }
    }
    return Float.NaN;
  }

  // The searcher has no executor, so a collector manager would only add allocations.
  @SuppressWarnings("deprecation")
  private static void search(IndexSearcher searcher, Query query, Collector collector, Trace trace)
      throws IOException {
    CountingCollector counting = new CountingCollector(collector);
    searcher.search(query, counting);
    trace.count(Trace.DOCUMENTS_VISITED, counting.count());
  }
}
