package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The first stage of a scan: batches ascending documents into row blocks with one owner. */
public final class BlockCollector implements LeafCollector {
  /** The JIT compiler vectorises a loop that adds these, but not one that adds its own index. */
  private static final int[] OFFSETS = IntStream.range(0, RowBlock.CAPACITY).toArray();

  private final int[] documents = new int[RowBlock.CAPACITY];
  private final int[] owners = new int[RowBlock.CAPACITY];
  private final long[] values = new long[RowBlock.CAPACITY];
  private final RowSink next;
  private long @Nullable [] liveWords;
  private int size;
  private long collected;

  public BlockCollector(RowSink next, int owner) {
    this.next = next;
    Arrays.fill(owners, owner);
  }

  /** How many documents have been passed on. */
  public long collected() {
    return collected;
  }

  /**
   * Passes on the live documents from {@code from} up to {@code to}. Null means that all are live.
   * Every call must give the same live documents.
   */
  public void addRange(int from, int to, @Nullable Bits live) throws IOException {
    if (live != null && liveWords == null) {
      liveWords = FixedBitSet.copyOf(live).getBits();
    }
    for (int first = from; first < to; first += RowBlock.CAPACITY) {
      int length = Math.min(RowBlock.CAPACITY, to - first);
      size = liveWords == null ? number(first, length) : select(first, first + length, liveWords);
      flush();
    }
  }

  /** Adds the live documents that a mask marks, among so many from {@code first}. */
  public void addMasked(int first, int length, long[] mask, @Nullable Bits live)
      throws IOException {
    for (int base = 0; base < length; base += Long.SIZE) {
      long word = wordAt(base, length, mask);
      if (size + Long.SIZE >= RowBlock.CAPACITY) {
        flush();
      }
      int added = size;
      for (; word != 0; word &= word - 1) {
        int document = first + base + Long.numberOfTrailingZeros(word);
        documents[added] = document;
        added += live == null || live.get(document) ? 1 : 0;
      }
      size = added;
    }
  }

  /** Counts the documents that a mask marks as collected, for a scan that reads no values. */
  public void countMasked(int length, long[] mask) {
    for (int base = 0; base < length; base += Long.SIZE) {
      collected += Long.bitCount(wordAt(base, length, mask));
    }
  }

  private static long wordAt(int base, int length, long[] mask) {
    return mask[base / Long.SIZE] & (length - base < Long.SIZE ? (1L << (length - base)) - 1 : -1L);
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
    if (++size == RowBlock.CAPACITY) {
      flush();
    }
  }

  @Override
  public void setScorer(Scorable scorer) {}

  public void flush() throws IOException {
    if (size > 0) {
      boolean consecutive = documents[size - 1] - documents[0] == size - 1;
      next.accept(new RowBlock(documents, owners, values, size, consecutive));
      collected += size;
      size = 0;
    }
  }

  private int number(int first, int length) {
    int[] documents = this.documents;
    for (int i = 0; i < length; i++) {
      documents[i] = first + OFFSETS[i];
    }
    return length;
  }

  private int select(int from, int to, long[] words) {
    int selected = 0;
    for (int base = from & -Long.SIZE; base < to; base += Long.SIZE) {
      long word = words[base / Long.SIZE];
      word &= base < from ? -1L << (from - base) : -1L;
      word &= to - base < Long.SIZE ? (1L << (to - base)) - 1 : -1L;
      for (; word != 0; word &= word - 1) {
        documents[selected++] = base + Long.numberOfTrailingZeros(word);
      }
    }
    return selected;
  }
}
