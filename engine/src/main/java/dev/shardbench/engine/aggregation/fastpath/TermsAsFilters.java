package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.KeywordTerms;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import java.io.IOException;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;

/**
 * Fills each bucket of {@code terms} from that term's postings. It wins where the wanted terms hold
 * a small share of the documents.
 */
final class TermsAsFilters extends SegmentFastPath<BucketCollector> {
  private static final int MAX_TERMS = 1000;

  /** Seeking the terms to estimate their cost may take at most this fraction of a scan. */
  private static final double MAX_ESTIMATE_COST_RATIO = 0.05;

  private static final double SEEK_NANOS = 1500;

  TermsAsFilters() {
    super(FastPath.TERMS_AS_FILTERS, bucketsOf(Bucketing.OfTerms.class));
  }

  @Override
  PathOutcome attempt(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {

    if (!(collector.plan().bucketing() instanceof KeywordTerms keywords)) {
      return PathOutcome.NOT_A_KEYWORD;
    }
    if (!keywords.field().column().isAsStored()) {
      return PathOutcome.MISSING_VALUE;
    }
    if (keywords.width() > MAX_TERMS) {
      return PathOutcome.TOO_MANY_TERMS;
    }
    if (BucketCollector.hasWeights(matches.reader())) {
      return PathOutcome.WEIGHTED_DOCUMENTS;
    }
    Terms terms = matches.reader().terms(keywords.field().column().field());
    if (terms == null) {
      return PathOutcome.NOT_INDEXED;
    }
    double scan = chooser.scanNanos(collector.plan(), matches);
    if (chooser.costsMore((double) keywords.width() * SEEK_NANOS, scan * MAX_ESTIMATE_COST_RATIO)
        || chooser.costsMore(
            BucketFiller.nanos(
                collector.plan(), keywords.width(), postings(keywords, terms), matches, chooser),
            scan)) {
      return PathOutcome.COSTS_MORE;
    }
    BucketFiller filler = new BucketFiller(collector, matches, chooser);
    TermsEnum dictionary = terms.iterator();
    for (long code = 0; code < keywords.width(); code++) {
      if (seek(dictionary, keywords, code)) {
        filler.fill(code, dictionary.postings(null, PostingsEnum.NONE), null);
      }
    }
    return PathOutcome.TAKEN;
  }

  private static long postings(KeywordTerms keywords, Terms terms) throws IOException {
    if (!keywords.excludesTerms()) {
      return terms.getSumDocFreq();
    }
    long postings = 0;
    TermsEnum dictionary = terms.iterator();
    for (long code = 0; code < keywords.width(); code++) {
      postings += seek(dictionary, keywords, code) ? dictionary.docFreq() : 0;
    }
    return postings;
  }

  private static boolean seek(TermsEnum dictionary, KeywordTerms keywords, long code)
      throws IOException {
    return dictionary.seekExact(((BucketKey.Text) keywords.key(code)).value());
  }
}
