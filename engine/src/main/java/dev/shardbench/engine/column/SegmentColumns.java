package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;

/**
 * Opens one segment's columns for a scan, from the cache or from doc values.
 *
 * @param expectedRows about how many documents the scan will read
 * @param decoded by field, the columns to read in place of doc values
 */
public record SegmentColumns(
    LeafReaderContext leaf, long expectedRows, Map<String, DecodedColumn> decoded) {

  public LeafReader reader() {
    return leaf.reader();
  }

  /** A stage that gives rows their values in this column, and drops the rows that have none. */
  public RowSink read(FieldColumn column, RowSink next) throws IOException {
    DecodedColumn array = decoded.get(column.field());
    return array != null && column.stored() == column.encoding()
        ? array.open(column, next)
        : new DocValuesSink(reader(), column, next);
  }
}
