package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.KeywordTerms;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.RowBlock;
import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;

/** Counts {@code terms} and {@code cardinality} from the document frequencies in the dictionary. */
final class TermMetadata extends SegmentFastPath<BucketCollector> {
  private static final double TERM_NANOS = 50;

  TermMetadata() {
    super(FastPath.TERM_METADATA, bucketsOf(Bucketing.OfTerms.class));
  }

  @Override
  PathOutcome attempt(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {

    if (!(collector.plan().bucketing() instanceof KeywordTerms keywords)) {
      return PathOutcome.NOT_A_KEYWORD;
    }
    PathOutcome countable = SubtractDeleted.checkCountable(collector, matches, chooser);
    if (countable != PathOutcome.TAKEN) {
      return countable;
    }
    if (!matches.matchesAll()) {
      return PathOutcome.QUERY_FILTERS;
    }
    FieldColumn column = keywords.field().column();
    Terms terms = Terms.getTerms(matches.reader(), column.field());
    // With the same terms in both, a term's position in the dictionary is its ordinal.
    if (terms.size() != DocValues.getSortedSet(matches.reader(), column.field()).getValueCount()) {
      return PathOutcome.NOT_INDEXED;
    }
    double cost = (double) terms.size() * TERM_NANOS + SubtractDeleted.nanos(matches);
    if (chooser.costsMore(cost, chooser.scanNanos(collector.plan(), matches))) {
      return PathOutcome.COSTS_MORE;
    }
    long[] codes = new long[RowBlock.CAPACITY];
    TermsEnum dictionary = terms.iterator();
    for (long first = 0; first < terms.size(); first += codes.length) {
      int size = (int) Math.min(codes.length, terms.size() - first);
      for (int i = 0; i < size; i++) {
        codes[i] = first + i;
      }
      keywords.encode(matches.leaf(), codes, size);
      addFrequencies(collector, dictionary, codes, size);
    }
    if (column.missing().isPresent()) {
      codes[0] = FieldColumn.MISSING_ORDINAL;
      keywords.encode(matches.leaf(), codes, 1);
      if (codes[0] >= 0) {
        collector.add(codes[0], matches.reader().maxDoc() - terms.getDocCount());
      }
    }
    SubtractDeleted.from(collector, matches, chooser);
    return PathOutcome.TAKEN;
  }

  private static void addFrequencies(
      BucketCollector collector, TermsEnum dictionary, long[] codes, int size) throws IOException {
    for (int i = 0; i < size; i++) {
      dictionary.next();
      if (codes[i] >= 0) {
        collector.add(codes[i], dictionary.docFreq());
      }
    }
  }
}
