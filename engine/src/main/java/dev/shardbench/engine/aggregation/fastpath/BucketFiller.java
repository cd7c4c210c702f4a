package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.FilterBuckets;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Fills top-level buckets one at a time, each from an iterator over its own documents. */
final class BucketFiller {
  static final double POSTING_NANOS = 4;
  private static final double OPEN_BUCKET_NANOS = 3000;

  /** Each bucket reads a column separately, and uses little of each cache line that it loads. */
  private static final double SCATTERED_READ_FACTOR = 2;

  private final BucketCollector collector;
  private final PathChooser chooser;
  private final SegmentColumns segment;
  private final @Nullable Bits accepted;

  BucketFiller(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    this.collector = collector;
    this.chooser = chooser;
    segment =
        DecodedColumns.segment(
            collector.plan().path(), collector.plan().children(), matches, chooser);
    accepted = matches.matchesAll() ? matches.reader().getLiveDocs() : runQuery(matches);
  }

  /** The cost of filling this many buckets, whose iterators have this many postings in total. */
  static double nanos(
      AggregationPlan.Buckets plan,
      long buckets,
      long postings,
      SegmentMatches matches,
      PathChooser chooser) {
    double documents = matches.reader().maxDoc();
    double query =
        matches.matchesAll() ? 0 : (double) matches.estimate() * POSTING_NANOS + documents / 32;
    double rows = (double) postings * (double) matches.estimate() / documents;
    double perBucket = OPEN_BUCKET_NANOS;
    double perRow = 0;
    for (AggregationPlan child : plan.children()) {
      perRow += child.columns().size() * chooser.valueNanos() * SCATTERED_READ_FACTOR;
      // A filter further down may have to be run afresh, over the whole segment, for each bucket.
      if (buckets > 1
          && child.andDescendants().anyMatch(SegmentFastPath.bucketsOf(FilterBuckets.class))) {
        perBucket += documents * POSTING_NANOS;
      }
    }
    return query + (double) buckets * perBucket + (double) postings * POSTING_NANOS + rows * perRow;
  }

  /** Also marks the documents that it counts in {@code seen}, if that is given. */
  void fill(long code, DocIdSetIterator documents, @Nullable FixedBitSet seen) throws IOException {
    int cell = collector.add(code, 0);
    RowSink children = collector.openChildren(segment);
    RowSink marking =
        rows -> {
          for (int i = 0; seen != null && i < rows.size(); i++) {
            seen.set(rows.documents()[i]);
          }
          children.accept(rows);
        };
    BlockCollector blocks = new BlockCollector(marking, cell);
    blocks.addAll(documents, accepted);
    collector.add(code, blocks.collected());
    chooser.trace().count(Trace.DOCUMENTS_VISITED, blocks.collected());
  }

  private static Bits runQuery(SegmentMatches matches) throws IOException {
    FixedBitSet bits = new FixedBitSet(matches.reader().maxDoc());
    Scorer scorer = matches.weight().scorer(matches.leaf());
    if (scorer != null) {
      bits.or(scorer.iterator());
    }
    Bits live = matches.reader().getLiveDocs();
    if (live != null) {
      bits.and(FixedBitSet.copyOf(live));
    }
    return bits;
  }
}
