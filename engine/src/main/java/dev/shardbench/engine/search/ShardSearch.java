package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.aggregation.fastpath.PathOutcome;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopDocsCollector;
import org.apache.lucene.search.TopFieldCollector;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds and counts the hits of one shard.
 *
 * @param after the hit that they must come after, if any
 */
record ShardSearch(
    Shard shard,
    CompiledSearch plan,
    HitsRequest request,
    @Nullable ScoreDoc after,
    PathChooser chooser) {
  private static final String SUBJECT = "hits";

  ShardHits run(int countUpTo) throws IOException {
    if (request.size() == 0) {
      return new ShardHits(new ScoreDoc[0], count(countUpTo), Float.NaN);
    }
    int wanted = Math.max(1, Math.min(request.from() + request.size(), shard.reader().maxDoc()));
    Collapse collapse = plan.collapse();
    if (collapse != null) {
      ScoreDoc[] best = collapse.best(this, wanted, hits -> top(hits, HitsRequest.NO_TOTAL).best());
      return new ShardHits(best, count(countUpTo), addScores(best));
    }
    ShardHits top = top(wanted, countUpTo);
    ScoreDoc[] best = top.best();
    return new ShardHits(best, top.matches(), addScores(best));
  }

  /** The fast paths stop early, so the matches are then counted apart. */
  private ShardHits top(int wanted, int countUpTo) throws IOException {
    HitOrder order = plan.order();
    Optional<ScoreDoc[]> best =
        order == null
            ? FirstMatches.search(this, wanted)
            : SortThreshold.search(this, order, wanted);
    if (best.isPresent()) {
      return new ShardHits(best.get(), count(countUpTo), Float.NaN);
    }
    int counted = Math.max(0, countUpTo);
    TopDocsCollector<?> collector =
        order == null
            ? new TopScoreDocCollectorManager(wanted, after, counted, false).newCollector()
            : new TopFieldCollectorManager(order.sort, wanted, (FieldDoc) after, counted, false)
                .newCollector();
    collect(collector);
    TopDocs top = collector.topDocs();
    return new ShardHits(top.scoreDocs, top.totalHits.value, Float.NaN);
  }

  private long count(int countUpTo) throws IOException {
    return countUpTo == HitsRequest.NO_TOTAL ? 0 : MatchCounter.count(this, countUpTo);
  }

  /** Gives sorted hits their scores where the request reveals them, and returns the highest. */
  private float addScores(ScoreDoc[] best) throws IOException {
    if (plan.order() == null && best.length > 0) {
      return best[0].score;
    }
    if (request.trackScores()) {
      TopFieldCollector.populateScores(best, shard.searcher(), plan.query());
      ScoreDoc[] highest = shard.searcher().search(plan.query(), 1).scoreDocs;
      return highest.length == 0 ? Float.NaN : highest[0].score;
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

  /** Runs the attempt if the path is on, records the outcome, and says whether it was taken. */
  boolean attempt(FastPath path, IOSupplier<PathOutcome> attempt) throws IOException {
    PathOutcome outcome = chooser.isOn(path) ? attempt.get() : PathOutcome.SWITCHED_OFF;
    chooser.record(path, SUBJECT, shard.reader().leaves().size(), outcome);
    return outcome == PathOutcome.TAKEN;
  }

  void countVisited(long documents) {
    chooser.trace().count(Trace.DOCUMENTS_VISITED, documents);
  }

  // The searcher has no executor, so a collector manager would only add allocations.
  @SuppressWarnings("deprecation")
  void collect(Collector collector) throws IOException {
    CountingCollector counting = new CountingCollector(collector);
    shard.searcher().search(plan.query(), counting);
    countVisited(counting.count());
  }
}
