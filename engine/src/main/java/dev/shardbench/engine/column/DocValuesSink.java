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

  DocValuesSink(LeafReader segment, FieldColumn column, long expectedRows, RowSink next)
      throws IOException {
    this.column = column;
    this.reader =
        expectedRows >= segment.maxDoc() / 2
            ? DocValuesReader.openForScan(segment, column.field(), column.stored())
            : DocValuesReader.open(segment, column.field(), column.stored());
    this.next = next;
  }

  @Override
  public void accept(RowBlock rows) throws IOException {
    boolean asStored = column.stored() == column.encoding();
    int filled = asStored ? reader.fill(rows.documents(), rows.values(), rows.size()) : 0;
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
