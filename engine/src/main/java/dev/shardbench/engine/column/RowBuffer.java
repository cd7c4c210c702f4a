package dev.shardbench.engine.column;

import java.io.IOException;

/** Gathers single rows into blocks, for a stage that drops or multiplies its rows. */
public final class RowBuffer {
  private final int[] documents = new int[RowBlock.CAPACITY];
  private final int[] owners = new int[RowBlock.CAPACITY];
  private final long[] values = new long[RowBlock.CAPACITY];
  private final RowSink next;
  private int size;

  public RowBuffer(RowSink next) {
    this.next = next;
  }

  public void add(int document, int owner, long value) throws IOException {
    documents[size] = document;
    owners[size] = owner;
    values[size] = value;
    if (++size == RowBlock.CAPACITY) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (size > 0) {
      next.accept(new RowBlock(documents, owners, values, size, false));
      size = 0;
    }
  }
}
