package dev.shardbench.engine.aggregation.column;

import java.io.IOException;

/** Gathers single rows into blocks, for a stage that drops or multiplies its rows. */
public final class RowBuffer {
  private final int[] documents = new int[Rows.CAPACITY];
  private final int[] owners = new int[Rows.CAPACITY];
  private final long[] values = new long[Rows.CAPACITY];
  private final Sink next;
  private int size;

  public RowBuffer(Sink next) {
    this.next = next;
  }

  public void add(int document, int owner, long value) throws IOException {
    documents[size] = document;
    owners[size] = owner;
    values[size] = value;
    if (++size == Rows.CAPACITY) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (size > 0) {
      next.accept(new Rows(documents, owners, values, size, false));
      size = 0;
    }
  }
}
