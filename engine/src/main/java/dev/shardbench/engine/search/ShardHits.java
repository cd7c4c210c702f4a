package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.Optional;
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
import org.jspecify.annotations.Nullable;

/**
 * The best hits of one shard.
 *
 * @param matches exact up to the limit asked for, and otherwise some number above that limit
 * @param maxScore NaN where there is none to report
 */
record ShardHits(ScoreDoc[] best, long matches, float maxScore) {
  private static final ScoreDoc[] NONE = {};

  static ShardHits collect(
      Shard shard, CompiledSearch plan, HitsRequest request, int countUpTo, PathChooser chooser)
      throws IOException {
    IndexSearcher searcher = shard.searcher();
    Trace trace = chooser.trace();
    Query query = plan.query();
    if (request.size() == 0) {
      return new ShardHits(NONE, count(searcher, query, countUpTo, trace), Float.NaN);
    }
    int wanted = Math.max(1, Math.min(request.from() + request.size(), shard.reader().maxDoc()));
    HitOrder order = plan.order();
    if (order != null) {
      Optional<ScoreDoc[]> best =
          SortThreshold.search(
              shard,
              query,
              order.sort.getSort()[0],
              wanted,
              chooser,
              narrowed -> top(searcher, narrowed, order, wanted, 0, trace).scoreDocs);
      if (best.isPresent()) {
        float maxScore = scoreSorted(searcher, query, request, best.get());
        return new ShardHits(best.get(), count(searcher, query, countUpTo, trace), maxScore);
      }
    }
    TopDocs top = top(searcher, query, order, wanted, Math.max(0, countUpTo), trace);
    ScoreDoc[] best = top.scoreDocs;
    if (best.length == 0) {
      return new ShardHits(NONE, 0, Float.NaN);
    }
    float maxScore = order == null ? best[0].score : scoreSorted(searcher, query, request, best);
    return new ShardHits(best, top.totalHits.value, maxScore);
  }

  private static long count(IndexSearcher searcher, Query query, int countUpTo, Trace trace)
      throws IOException {
    MatchCounter counter = new MatchCounter(countUpTo);
    if (countUpTo != HitsRequest.NO_TOTAL) {
      search(searcher, query, counter, trace);
    }
    return counter.matches();
  }

  private static TopDocs top(
      IndexSearcher searcher,
      Query query,
      @Nullable HitOrder order,
      int wanted,
      int countUpTo,
      Trace trace)
      throws IOException {
    TopDocsCollector<?> collector =
        order == null
            ? new TopScoreDocCollectorManager(wanted, null, countUpTo, false).newCollector()
            : new TopFieldCollectorManager(order.sort, wanted, null, countUpTo, false)
                .newCollector();
    search(searcher, query, collector, trace);
    return collector.topDocs();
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
