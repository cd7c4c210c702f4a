package dev.shardbench.engine.column;

import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.jspecify.annotations.Nullable;

/** Gives rows their values from Lucene's doc values: a row per value, in ascending order. */
abstract class DocValuesReader implements RowSink {
  private final FieldColumn column;
  private final RowSink next;
  private @Nullable RowBuffer buffer;

  private DocValuesReader(FieldColumn column, RowSink next) {
    this.column = column;
    this.next = next;
  }

  static RowSink open(LeafReader segment, FieldColumn column, RowSink next) throws IOException {
    return column.stored() == Encoding.ORDINAL
        ? new Keywords(DocValues.getSortedSet(segment, column.field()), column, next)
        : new Numbers(DocValues.getSortedNumeric(segment, column.field()), column, next);
  }

  /** Fills in values for as long as each document has exactly one, and says how many it filled. */
  abstract int fill(int[] documents, long[] values, int size) throws IOException;

  /** Moves to a document and says how many values it has. */
  abstract int moveTo(int document) throws IOException;

  abstract long nextValue() throws IOException;

  @Override
  public final void accept(RowBlock rows) throws IOException {
    boolean asStored = column.stored() == column.encoding();
    int filled = asStored ? fill(rows.documents(), rows.values(), rows.size()) : 0;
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
    int count = moveTo(document);
    if (count == 0 && column.missing().isPresent()) {
      into.add(document, owner, column.missing().getAsLong());
    }
    for (int i = 0; i < count; i++) {
      into.add(document, owner, column.widen(nextValue()));
    }
  }

  private static final class Keywords extends DocValuesReader {
    private final SortedSetDocValues all;
    private final @Nullable SortedDocValues single;

    Keywords(SortedSetDocValues all, FieldColumn column, RowSink next) {
      super(column, next);
      this.all = all;
      single = DocValues.unwrapSingleton(all);
    }

    @Override
    int fill(int[] documents, long[] values, int size) throws IOException {
      SortedDocValues source = single;
      int i = 0;
      while (source != null && i < size && source.advanceExact(documents[i])) {
        values[i++] = source.ordValue();
      }
      return i;
    }

    @Override
    int moveTo(int document) throws IOException {
      return all.advanceExact(document) ? all.docValueCount() : 0;
    }

    @Override
    long nextValue() throws IOException {
      return all.nextOrd();
    }
  }

  private static final class Numbers extends DocValuesReader {
    private final SortedNumericDocValues all;
    private final @Nullable NumericDocValues single;

    Numbers(SortedNumericDocValues all, FieldColumn column, RowSink next) {
      super(column, next);
      this.all = all;
      single = DocValues.unwrapSingleton(all);
    }

    @Override
    int fill(int[] documents, long[] values, int size) throws IOException {
      NumericDocValues source = single;
      int i = 0;
      while (source != null && i < size && source.advanceExact(documents[i])) {
        values[i++] = source.longValue();
      }
      return i;
    }

    @Override
    int moveTo(int document) throws IOException {
      return all.advanceExact(document) ? all.docValueCount() : 0;
    }

    @Override
    long nextValue() throws IOException {
      return all.nextValue();
    }
  }
}
