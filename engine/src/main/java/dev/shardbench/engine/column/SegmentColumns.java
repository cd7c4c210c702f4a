package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;

/**
 * A segment as a scan reads it.
 *
 * @param expectedRows about how many documents the scan will bring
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
