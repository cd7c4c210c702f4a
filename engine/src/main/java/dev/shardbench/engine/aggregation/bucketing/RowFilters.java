package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowBuffer;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;
import java.util.function.LongPredicate;

/** Row filters that several kinds of bucket aggregation share. */
final class RowFilters {
  private RowFilters() {}

  /** Drops the rows whose values fail the test. */
  static RowSink filter(LongPredicate test, RowSink next) {
    RowBuffer buffer = new RowBuffer(next);
    return rows -> {
      for (int i = 0; i < rows.size(); i++) {
        if (test.test(rows.values()[i])) {
          buffer.add(rows.documents()[i], rows.owners()[i], rows.values()[i]);
        }
      }
      buffer.flush();
    };
  }

  /** Drops the rows whose values are negative. */
  static RowSink dropNegative(RowSink next) {
    int[] documents = new int[RowBlock.CAPACITY];
    int[] owners = new int[RowBlock.CAPACITY];
    return rows -> {
      // Rows that all stay may be consecutive, which the next column reads for less.
      if (!hasNegative(rows.values(), rows.size())) {
        next.accept(rows);
        return;
      }
      int size = compact(rows, documents, owners);
      if (size > 0) {
        next.accept(new RowBlock(documents, owners, rows.values(), size, false));
      }
    };
  }

  private static boolean hasNegative(long[] values, int size) {
    long signs = 0;
    for (int i = 0; i < size; i++) {
      signs |= values[i];
    }
    return signs < 0;
  }

  private static int compact(RowBlock rows, int[] documents, int[] owners) {
    long[] values = rows.values();
    int size = 0;
    for (int i = 0; i < rows.size(); i++) {
      long value = values[i];
      documents[size] = rows.documents()[i];
      owners[size] = rows.owners()[i];
      values[size] = value;
      size += (int) (~value >>> 63);
    }
    return size;
  }

  /** Counts a document once in a bucket that several of its values fall in. */
  static RowSink distinct(SegmentColumns segment, FieldColumn column, RowSink next)
      throws IOException {
    return column.isSingleValued(segment.reader()) ? next : new Distinct(new RowBuffer(next));
  }

  /** A document's values are sorted, so duplicates are adjacent, possibly across two blocks. */
  private static final class Distinct implements RowSink {
    private final RowBuffer buffer;
    private int document = -1;
    private int owner;
    private long code;

    Distinct(RowBuffer buffer) {
      this.buffer = buffer;
    }

    @Override
    public void accept(RowBlock rows) throws IOException {
      for (int i = 0; i < rows.size(); i++) {
        if (rows.documents()[i] != document
            || rows.owners()[i] != owner
            || rows.values()[i] != code) {
          document = rows.documents()[i];
          owner = rows.owners()[i];
          code = rows.values()[i];
          buffer.add(document, owner, code);
        }
      }
      buffer.flush();
    }
  }
}
