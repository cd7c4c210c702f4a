package dev.shardbench.engine.aggregation.column;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** The head of a scan: makes blocks of rows, all with one owner, from ascending documents. */
public final class Feed implements LeafCollector {
  private final int[] documents = new int[Rows.CAPACITY];
  private final int[] owners = new int[Rows.CAPACITY];
  private final long[] values = new long[Rows.CAPACITY];
  private final Sink next;
  private int size;
  private long fed;

  public Feed(Sink next, int owner) {
    this.next = next;
    Arrays.fill(owners, owner);
  }

  /** How many documents have been passed on. */
  public long fed() {
    return fed;
  }

  /** Passes on the accepted documents from {@code from} up to {@code to}; null accepts all. */
  public void addRange(int from, int to, @Nullable Bits accepted) throws IOException {
    for (int first = from; first < to; first += Rows.CAPACITY) {
      int length = Math.min(Rows.CAPACITY, to - first);
      size = accepted == null ? number(first, length) : select(first, length, accepted);
      flush();
    }
  }

  /** Passes on the iterator's accepted documents; null accepts all. */
  public void addAll(DocIdSetIterator iterator, @Nullable Bits accepted) throws IOException {
    for (int document = iterator.nextDoc();
        document != DocIdSetIterator.NO_MORE_DOCS;
        document = iterator.nextDoc()) {
      if (accepted == null || accepted.get(document)) {
        collect(document);
      }
    }
    flush();
  }

  @Override
  public void collect(int document) throws IOException {
    documents[size] = document;
    if (++size == Rows.CAPACITY) {
      flush();
    }
  }

  @Override
  public void setScorer(Scorable scorer) {}

  public void flush() throws IOException {
    if (size > 0) {
      boolean consecutive = documents[size - 1] - documents[0] == size - 1;
      next.accept(new Rows(documents, owners, values, size, consecutive));
      fed += size;
      size = 0;
    }
  }

  private int number(int first, int length) {
    for (int i = 0; i < length; i++) {
      documents[i] = first + i;
    }
    return length;
  }

  private int select(int first, int length, Bits accepted) {
    int selected = 0;
    for (int document = first; document < first + length; document++) {
      documents[selected] = document;
      selected += accepted.get(document) ? 1 : 0;
    }
    return selected;
  }
}
