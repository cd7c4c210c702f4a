package dev.shardbench.engine.join.local;

import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a join matched, as a query with a constant score. An algorithm fills in the
 * bits before anything searches with it. It lives for one request and is never cached.
 */
final class JoinMatches extends Query {
  private final IdentityHashMap<LeafReader, FixedBitSet> bySegment = new IdentityHashMap<>();

  JoinMatches(JoinSide side) {
    for (KeyColumn column : side.columns()) {
      bySegment.put(column.reader(), new FixedBitSet(column.documents()));
    }
  }

  /** The bits to set, which may be set for deleted documents too. */
  FixedBitSet in(KeyColumn column) {
    return Objects.requireNonNull(bySegment.get(column.reader()));
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) {
    return new ConstantScoreWeight(this, boost) {
      @Override
      public @Nullable Scorer scorer(LeafReaderContext leaf) {
        FixedBitSet bits = bySegment.get(leaf.reader());
        if (bits == null) {
          return null;
        }
        DocIdSetIterator documents = new BitSetIterator(bits, bits.cardinality());
        return new ConstantScoreScorer(this, score(), scoreMode, documents);
      }

      @Override
      public int count(LeafReaderContext leaf) throws IOException {
        FixedBitSet bits = bySegment.get(leaf.reader());
        if (bits == null) {
          return 0;
        }
        return leaf.reader().hasDeletions() ? super.count(leaf) : bits.cardinality();
      }

      @Override
      public boolean isCacheable(LeafReaderContext leaf) {
        return false;
      }
    };
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String field) {
    return "join";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
