package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.column.Column;
import dev.shardbench.engine.aggregation.column.RowBuffer;
import dev.shardbench.engine.aggregation.column.Rows;
import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import java.io.IOException;
import java.util.function.LongPredicate;

/** The steps that several kinds of buckets share on the way from values to codes. */
final class Stages {
  private Stages() {}

  /** Drops the rows whose values fail the test. */
  static Sink keeping(LongPredicate test, Sink next) {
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
  static Sink droppingNegative(Sink next) {
    int[] documents = new int[Rows.CAPACITY];
    int[] owners = new int[Rows.CAPACITY];
    return rows -> {
      int size = compact(rows, documents, owners);
      if (size > 0) {
        next.accept(new Rows(documents, owners, rows.values(), size, false));
      }
    };
  }

  private static int compact(Rows rows, int[] documents, int[] owners) {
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
  static Sink distinct(Segment segment, Column column, Sink next) throws IOException {
    return column.isSingleValued(segment.reader()) ? next : new Distinct(new RowBuffer(next));
  }

  /** A document's values are sorted, so repeats are neighbours, if perhaps in two blocks. */
  private static final class Distinct implements Sink {
    private final RowBuffer buffer;
    private int document = -1;
    private int owner;
    private long code;

    Distinct(RowBuffer buffer) {
      this.buffer = buffer;
    }

    @Override
    public void accept(Rows rows) throws IOException {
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
