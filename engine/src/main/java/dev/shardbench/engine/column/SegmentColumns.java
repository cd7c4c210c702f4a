package dev.shardbench.engine.column;

import dev.shardbench.engine.index.RollUp;
import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Opens one segment's columns for a scan, from the cache or from doc values.
 *
 * @param expectedRows about how many documents the scan will read
 * @param decoded by field, the columns to read in place of doc values
 * @param rollUp if not null, the scan reads its cells in place of the segment's documents
 */
public record SegmentColumns(
    LeafReaderContext leaf,
    long expectedRows,
    Map<String, DecodedColumn> decoded,
    @Nullable RollUp rollUp) {

  public SegmentColumns(
      LeafReaderContext leaf, long expectedRows, Map<String, DecodedColumn> decoded) {
    this(leaf, expectedRows, decoded, null);
  }

  public LeafReader reader() {
    return rollUp == null ? leaf.reader() : rollUp.leaf().reader();
  }

  /** A stage that gives rows their values in this column, and drops the rows that have none. */
  public RowSink read(FieldColumn column, RowSink next) throws IOException {
    DecodedColumn array = decoded.get(column.field());
    return array != null && array.canRead(column)
        ? array.open(column, next)
        : new DocValuesSink(reader(), column, expectedRows, next);
  }

  /** The rows that a filter of the shard matches, or null if there are none. */
  public @Nullable ScorerSupplier matching(Weight filter) throws IOException {
    if (rollUp != null) {
      return rollUp.createWeight(filter.getQuery()).scorerSupplier(rollUp.leaf());
    }
    // A weight fills in its state for a segment on first use, and threads may share a segment.
    synchronized (filter) {
      return filter.scorerSupplier(leaf);
    }
  }
}
