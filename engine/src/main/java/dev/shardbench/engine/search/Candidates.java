package dev.shardbench.engine.search;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.LongHeap;

/** Of documents that come in order, keeps those whose ranks may be among so many largest. */
final class Candidates {
  private final int wanted;
  private final boolean earlierWinsTies;
  private final LongHeap largest;
  private int[] documents = new int[64];
  private long[] ranks = new long[64];
  private int size;

  Candidates(int wanted, boolean earlierWinsTies) {
    this.wanted = wanted;
    this.earlierWinsTies = earlierWinsTies;
    largest = new LongHeap(wanted);
  }

  /** Whether a further document of this rank cannot win. */
  boolean excludes(long rank) {
    return largest.size() == wanted
        && (rank < largest.top() || (earlierWinsTies && rank == largest.top()));
  }

  void offer(int document, long rank) {
    if (!excludes(rank)) {
      largest.insertWithOverflow(rank);
      add(document, rank);
    }
  }

  /** Keeps a document that may turn out not to count, so that it displaces no other. */
  void add(int document, long rank) {
    if (size == documents.length) {
      dropLosers();
      documents = ArrayUtil.grow(documents, 4 * size);
      ranks = ArrayUtil.grow(ranks, documents.length);
    }
    documents[size] = document;
    ranks[size++] = rank;
  }

  /** In order. */
  int[] documents() {
    dropLosers();
    return Arrays.copyOf(documents, size);
  }

  private void dropLosers() {
    long least = largest.size() == wanted ? largest.top() : Long.MIN_VALUE;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (ranks[i] >= least) {
        documents[kept] = documents[i];
        ranks[kept++] = ranks[i];
      }
    }
    size = kept;
  }
}
