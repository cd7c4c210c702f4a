package dev.shardbench.engine.search;

import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.query.QueryCompiler;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.PointRangeQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Counts the matches of a frequent term in a narrower range. Lucene would skip through the term's
 * postings, and reading them all is cheaper while the skips are short.
 */
record TermAndRange(TermQuery term, Weight range) {
  /** A skip costs as much as reading this many postings. */
  private static final int POSTINGS_PER_SKIP = 10;

  /** Null for any other query. */
  static @Nullable TermAndRange of(Query query, Shard shard) throws IOException {
    if (!(QueryCompiler.unwrap(query) instanceof BooleanQuery bool)
        || bool.clauses().size() != 2
        || bool.getMinimumNumberShouldMatch() > 0
        || !bool.clauses().stream().allMatch(BooleanClause::isRequired)) {
      return null;
    }
    List<Query> both =
        bool.clauses().stream().map(each -> QueryCompiler.unwrap(each.getQuery())).toList();
    int first = both.get(0) instanceof TermQuery ? 0 : 1;
    return both.get(first) instanceof TermQuery term
            && both.get(1 - first) instanceof PointRangeQuery range
        ? new TermAndRange(term, shard.createWeight(range))
        : null;
  }

  /** Stops one past the limit. Empty where Lucene's way is cheaper. */
  OptionalInt count(LeafReaderContext leaf, long limit) throws IOException {
    PostingsEnum postings = leaf.reader().postings(term.getTerm(), PostingsEnum.NONE);
    ScorerSupplier values = postings == null ? null : range.scorerSupplier(leaf);
    if (postings == null
        || values == null
        || values.cost() > postings.cost()
        || values.cost() * POSTINGS_PER_SKIP < postings.cost()) {
      return OptionalInt.empty();
    }
    DocIdSetIterator documents = values.get(Long.MAX_VALUE).iterator();
    BitSet inRange =
        documents instanceof BitSetIterator bits
            ? bits.getBitSet()
            : BitSet.of(documents, leaf.reader().maxDoc());
    Bits live = leaf.reader().getLiveDocs();
    int count = 0;
    // A range on a field that follows the documents' order covers only a part of them.
    int last = inRange.prevSetBit(inRange.length() - 1);
    for (int document =
            last < 0 ? DocIdSetIterator.NO_MORE_DOCS : postings.advance(inRange.nextSetBit(0));
        document <= last && count <= limit;
        document = postings.nextDoc()) {
      count += inRange.get(document) && (live == null || live.get(document)) ? 1 : 0;
    }
    return OptionalInt.of(count);
  }
}
