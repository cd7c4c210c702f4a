package dev.shardbench.engine.column;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.jspecify.annotations.Nullable;

/** Gives rows their values from doc values: one row per value, in ascending order. */
final class DocValuesSink implements RowSink {
  private final FieldColumn column;
  private final DocValuesReader reader;
  private final RowSink next;
  private @Nullable RowBuffer buffer;

  /** Allocated for the first block in which a document repeats. */
  private int[] distinct = {};

  DocValuesSink(LeafReader segment, FieldColumn column, long expectedRows, RowSink next)
      throws IOException {
    this.column = column;
    // Batches are no faster for doubles, which are not bit-packed, or for multi-valued fields.
    boolean inBatches =
        expectedRows >= segment.maxDoc() / 2
            && column.stored() != Encoding.DOUBLE
            && column.isSingleValued(segment);
    this.reader =
        inBatches
            ? DocValuesReader.openForScan(segment, column.field(), column.stored())
            : DocValuesReader.open(segment, column.field(), column.stored());
    this.next = next;
  }

  @Override
  public void accept(RowBlock rows) throws IOException {
    boolean asStored = column.stored() == column.encoding();
    int filled = asStored ? fill(rows) : 0;
    if (filled == rows.size()) {
      next.accept(rows);
      return;
    }
    if (buffer == null) {
      buffer = new RowBuffer(next);
    }
    for (int i = 0; i < filled; i++) {
      buffer.add(rows.documents()[i], rows.owners()[i], rows.values()[i]);
    }
    for (int i = filled; i < rows.size(); i++) {
      expand(rows.documents()[i], rows.owners()[i], buffer);
    }
    buffer.flush();
  }

  /**
   * Below a multi-valued field, a document has several rows. Its value is read once for them all.
   */
  private int fill(RowBlock rows) throws IOException {
    int[] documents = rows.documents();
    int size = rows.size();
    if (documents[size - 1] - documents[0] >= size - 1) {
      return reader.fill(documents, rows.values(), size);
    }
    if (distinct.length == 0) {
      distinct = new int[RowBlock.CAPACITY];
    }
    int last = 0;
    distinct[0] = documents[0];
    for (int row = 1; row < size; row++) {
      last += (documents[row - 1] - documents[row]) >>> 31;
      distinct[last] = documents[row];
    }
    int read = reader.fill(distinct, rows.values(), last + 1);
    int filled = size;
    while (read <= last && filled > 0 && documents[filled - 1] >= distinct[read]) {
      filled--;
    }
    spread(documents, rows.values(), read, filled);
    return filled;
  }

  /** Copies so many values to the rows of their documents, from the last row to the first. */
  private static void spread(int[] documents, long[] values, int count, int rows) {
    for (int row = rows - 1, from = count - 1; row > 0; row--) {
      values[row] = values[from];
      from -= (documents[row - 1] - documents[row]) >>> 31;
    }
  }

  private void expand(int document, int owner, RowBuffer into) throws IOException {
    int count = reader.advance(document);
    if (count == 0 && column.missing().isPresent()) {
      into.add(document, owner, column.missing().getAsLong());
    }
    for (int i = 0; i < count; i++) {
      into.add(document, owner, column.widen(reader.nextValue()));
    }
  }
}
