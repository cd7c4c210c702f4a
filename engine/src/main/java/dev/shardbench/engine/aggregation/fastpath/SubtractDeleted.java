package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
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
  static PathOutcome checkCountable(
      BucketCollector collector, SegmentMatches matches, PathChooser chooser) {
    if (!collector.plan().children().isEmpty()) {
      return PathOutcome.SUB_AGGREGATIONS;
    }
    if (BucketCollector.hasWeights(matches.reader())) {
      return PathOutcome.WEIGHTED_DOCUMENTS;
    }
    return matches.reader().hasDeletions() && !chooser.isOn(FastPath.SUBTRACT_DELETED)
        ? PathOutcome.DELETED_DOCUMENTS
        : PathOutcome.TAKEN;
  }

  static double nanos(SegmentMatches matches) {
    return matches.reader().numDeletedDocs() * DELETED_DOCUMENT_NANOS;
  }

  static void from(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    int count = matches.reader().numDeletedDocs();
    if (count == 0) {
      return;
    }
    FixedBitSet bits = FixedBitSet.copyOf(matches.reader().getLiveDocs());
    bits.flip(0, bits.length());
    DocIdSetIterator deleted = new BitSetIterator(bits, count);
    if (!matches.matchesAll()) {
      DocIdSetIterator query =
          matches.weight().scorerSupplier(matches.leaf()).get(count).iterator();
      deleted = ConjunctionUtils.intersectIterators(List.of(deleted, query));
    }
    SegmentColumns segment = new SegmentColumns(matches.leaf(), count, Map.of());
    RowSink buckets = collector.plan().bucketing().open(segment, rows -> subtract(collector, rows));
    BlockCollector blocks = new BlockCollector(buckets, 0);
    blocks.addAll(deleted, null);
    chooser.trace().count(Trace.DOCUMENTS_VISITED, blocks.collected());
    chooser.record(FastPath.SUBTRACT_DELETED, collector.plan().path(), 1, PathOutcome.TAKEN);
  }

  private static void subtract(BucketCollector collector, RowBlock rows) {
    for (int i = 0; i < rows.size(); i++) {
      collector.add(rows.values()[i], -1);
    }
  }
}
