package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.column.Feed;
import dev.shardbench.engine.aggregation.column.Rows;
import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/**
 * Corrects counts from the index, which include deleted documents, by scanning just those and
 * taking each from its buckets.
 */
final class SubtractDeleted {
  private static final double DELETED_DOCUMENT_NANOS = 15;

  private SubtractDeleted() {}

  /** The conditions that all counts from the index share. {@code TAKEN} means that they hold. */
  static Outcome checkCountable(BucketCollector collector, SegmentMatches matches, Choice choice) {
    if (!collector.plan().children().isEmpty()) {
      return Outcome.SUB_AGGREGATIONS;
    }
    if (BucketCollector.hasWeights(matches.reader())) {
      return Outcome.WEIGHTED_DOCUMENTS;
    }
    return matches.reader().hasDeletions() && !choice.isOn(FastPath.SUBTRACT_DELETED)
        ? Outcome.DELETED_DOCUMENTS
        : Outcome.TAKEN;
  }

  static double nanos(SegmentMatches matches) {
    return matches.reader().numDeletedDocs() * DELETED_DOCUMENT_NANOS;
  }

  static void from(BucketCollector collector, SegmentMatches matches, Choice choice)
      throws IOException {
    int count = matches.reader().numDeletedDocs();
    if (count == 0) {
      return;
    }
    FixedBitSet bits = FixedBitSet.copyOf(matches.reader().getLiveDocs());
    bits.flip(0, bits.length());
    DocIdSetIterator deleted = new BitSetIterator(bits, count);
    if (!matches.isWhole()) {
      DocIdSetIterator query =
          matches.weight().scorerSupplier(matches.leaf()).get(count).iterator();
      deleted = ConjunctionUtils.intersectIterators(List.of(deleted, query));
    }
    Sink buckets =
        collector
            .plan()
            .bucketing()
            .open(new Segment(matches.leaf(), count, Map.of()), rows -> subtract(collector, rows));
    Feed feed = new Feed(buckets, 0);
    feed.addAll(deleted, null);
    choice.trace().count(Trace.DOCUMENTS_VISITED, feed.fed());
    choice.note(FastPath.SUBTRACT_DELETED, collector.plan().request().path(), 1, Outcome.TAKEN);
  }

  private static void subtract(BucketCollector collector, Rows rows) {
    for (int i = 0; i < rows.size(); i++) {
      collector.add(rows.values()[i], -1);
    }
  }
}
