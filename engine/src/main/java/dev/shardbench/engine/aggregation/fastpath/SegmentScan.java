package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.util.Bits;

/** The general path: scans a segment for the aggregations that no fast path answered. */
record SegmentScan(SegmentMatches matches, List<Target> targets) {

  /** A top-level aggregation by its position, and the segment as it reads it. */
  record Target(int position, SegmentColumns segment) {}

  Cursor open(List<Collector> collectors) throws IOException {
    RowSink[] sinks = new RowSink[targets.size()];
    for (int i = 0; i < sinks.length; i++) {
      sinks[i] = collectors.get(targets.get(i).position()).open(targets.get(i).segment());
    }
    BlockCollector blocks = new BlockCollector(RowSink.all(sinks), 0);
    BulkScorer scorer = matches.matchesAll() ? null : matches.weight().bulkScorer(matches.leaf());
    Bits live = matches.reader().getLiveDocs();
    return (from, to) -> {
      long before = blocks.collected();
      if (matches.matchesAll()) {
        blocks.addRange(from, to, live);
      } else if (scorer != null) {
        scorer.score(blocks, live, from, to);
        blocks.flush();
      }
      return blocks.collected() - before;
    };
  }

  /** One thread's pass over the segment. It only moves forward. */
  interface Cursor {
    /** Scans the documents from {@code from} up to {@code to}, and returns how many matched. */
    long scan(int from, int to) throws IOException;
  }
}
