package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.column.Feed;
import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * The general path: runs the query on a segment, for the aggregations that no shortcut answered.
 */
record SegmentScan(SegmentMatches matches, List<Target> targets) {

  /** A top-level aggregation by its position, and the segment as it reads it. */
  record Target(int position, Segment segment) {}

  Cursor open(List<Collector> collectors) throws IOException {
    Sink[] sinks = new Sink[targets.size()];
    for (int i = 0; i < sinks.length; i++) {
      sinks[i] = collectors.get(targets.get(i).position()).open(targets.get(i).segment());
    }
    return new Cursor(matches, Sink.all(sinks));
  }

  /** One thread's pass over the segment. It only moves forward. */
  static final class Cursor {
    private final SegmentMatches matches;
    private final Feed feed;
    private final @Nullable BulkScorer scorer;

    private Cursor(SegmentMatches matches, Sink sink) throws IOException {
      this.matches = matches;
      feed = new Feed(sink, 0);
      scorer = matches.isWhole() ? null : matches.weight().bulkScorer(matches.leaf());
    }

    /** Scans the documents from {@code from} up to {@code to}, and says how many matched. */
    long scan(int from, int to) throws IOException {
      long before = feed.fed();
      Bits live = matches.reader().getLiveDocs();
      if (matches.isWhole()) {
        feed.addRange(from, to, live);
      } else if (scorer != null) {
        scorer.score(feed, live, from, to);
        feed.flush();
      }
      return feed.fed() - before;
    }
  }
}
