package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowBuffer;
import dev.shardbench.engine.column.RowSink;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Intersects each filter with a block of rows by leapfrogging, and then emits the matches in
 * document order.
 */
final class FilterMatcher implements RowSink {
  static final int NO_OTHER_BUCKET = -1;

  /** A filter's iterator in one segment. */
  static final class Filter {
    private final int code;
    private final DocIdSetIterator candidates;
    private final @Nullable TwoPhaseIterator confirmation;
    private int checked = -1;
    private boolean confirmed;

    Filter(int code, Scorer scorer) {
      this.code = code;
      confirmation = scorer.twoPhaseIterator();
      candidates = confirmation == null ? scorer.iterator() : confirmation.approximation();
    }

    /** Lucene allows one check per document, and a document may come in several rows. */
    private boolean confirms(int document) throws IOException {
      if (confirmation == null) {
        return true;
      }
      if (checked != document) {
        checked = document;
        confirmed = confirmation.matches();
      }
      return confirmed;
    }
  }

  private final List<Filter> filters;
  private final int otherCode;
  private final RowBuffer buffer;

  /** Each row's matches as a linked list. Matches are numbered from 1, and 0 ends a list. */
  private final int[] lastMatchOfRow = new int[RowBlock.CAPACITY];

  private int[] previousMatch = new int[RowBlock.CAPACITY];
  private int[] codeOfMatch = new int[RowBlock.CAPACITY];
  private int matches;

  FilterMatcher(List<Filter> filters, int otherCode, RowSink next) {
    this.filters = filters;
    this.otherCode = otherCode;
    buffer = new RowBuffer(next);
  }

  @Override
  public void accept(RowBlock rows) throws IOException {
    matches = 0;
    for (Filter filter : filters) {
      match(filter, rows);
    }
    passOn(rows);
    buffer.flush();
  }

  private void match(Filter filter, RowBlock rows) throws IOException {
    int[] documents = rows.documents();
    int last = documents[rows.size() - 1];
    int candidate = filter.candidates.docID();
    int row = 0;
    while (row < rows.size()) {
      if (candidate < documents[row]) {
        candidate =
            candidate + 1 == documents[row]
                ? filter.candidates.nextDoc()
                : filter.candidates.advance(documents[row]);
      }
      if (candidate > last) {
        return;
      }
      row =
          rows.consecutive()
              ? candidate - documents[0]
              : firstAtLeast(documents, row, rows.size(), candidate);
      if (documents[row] == candidate) {
        if (filter.confirms(candidate)) {
          record(row, filter.code);
        }
        row++;
      }
    }
  }

  /** A linear search in steps of 16, as the row is usually near. The last row always qualifies. */
  private static int firstAtLeast(int[] documents, int from, int size, int target) {
    int row = from;
    while (row + 16 < size && documents[row + 16] < target) {
      row += 16;
    }
    while (documents[row] < target) {
      row++;
    }
    return row;
  }

  private void record(int row, int code) {
    if (++matches == codeOfMatch.length) {
      codeOfMatch = ArrayUtil.growExact(codeOfMatch, 2 * matches);
      previousMatch = ArrayUtil.growExact(previousMatch, 2 * matches);
    }
    codeOfMatch[matches] = code;
    previousMatch[matches] = lastMatchOfRow[row];
    lastMatchOfRow[row] = matches;
  }

  private void passOn(RowBlock rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      int match = lastMatchOfRow[row];
      lastMatchOfRow[row] = 0;
      if (match == 0 && otherCode != NO_OTHER_BUCKET) {
        buffer.add(rows.documents()[row], rows.owners()[row], otherCode);
      }
      for (; match != 0; match = previousMatch[match]) {
        buffer.add(rows.documents()[row], rows.owners()[row], codeOfMatch[match]);
      }
    }
  }
}
