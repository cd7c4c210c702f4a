package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Key;
import dev.shardbench.engine.aggregation.bucketing.KeywordTerms;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.aggregation.request.Definition;
import java.io.IOException;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;

/**
 * Fills each bucket of {@code terms} from that term's postings. It wins where the wanted terms hold
 * a small share of the documents.
 */
final class TermsAsFilters implements Shortcut {
  private static final int MOST_TERMS = 1000;

  /** Seeking the terms to learn their cost may itself take this share of a scan, and no more. */
  private static final double SHARE_SPENT_ON_ESTIMATE = 0.05;

  private static final double SEEK_NANOS = 1500;

  @Override
  public FastPath path() {
    return FastPath.TERMS_AS_FILTERS;
  }

  @Override
  public boolean concerns(Plan plan) {
    return plan.request().definition() instanceof Definition.Terms;
  }

  @Override
  public Outcome attempt(Collector target, SegmentMatches matches, Choice choice)
      throws IOException {
    BucketCollector collector = (BucketCollector) target;
    if (!(collector.plan().bucketing() instanceof KeywordTerms keywords)) {
      return Outcome.NOT_A_KEYWORD;
    }
    if (!keywords.field().column().isAsStored()) {
      return Outcome.MISSING_VALUE;
    }
    if (keywords.width() > MOST_TERMS) {
      return Outcome.TOO_MANY_TERMS;
    }
    if (BucketCollector.hasWeights(matches.reader())) {
      return Outcome.WEIGHTED_DOCUMENTS;
    }
    Terms terms = matches.reader().terms(keywords.field().column().field());
    if (terms == null) {
      return Outcome.NOT_INDEXED;
    }
    double scan = choice.scanNanos(collector.plan(), matches);
    if (choice.loses((double) keywords.width() * SEEK_NANOS, scan * SHARE_SPENT_ON_ESTIMATE)
        || choice.loses(
            BucketFeeder.nanos(
                collector.plan(), keywords.width(), postings(keywords, terms), matches, choice),
            scan)) {
      return Outcome.COSTS_MORE;
    }
    BucketFeeder feeder = new BucketFeeder(collector, matches, choice);
    TermsEnum dictionary = terms.iterator();
    for (long code = 0; code < keywords.width(); code++) {
      if (seek(dictionary, keywords, code)) {
        feeder.fill(code, dictionary.postings(null, PostingsEnum.NONE), null);
      }
    }
    return Outcome.TAKEN;
  }

  private static long postings(KeywordTerms keywords, Terms terms) throws IOException {
    if (!keywords.leavesSomeOut()) {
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
    return dictionary.seekExact(((Key.Text) keywords.key(code)).value());
  }
}
