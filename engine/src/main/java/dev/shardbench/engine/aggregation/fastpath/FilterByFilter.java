package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.FilterBuckets;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Plan;
import java.io.IOException;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/**
 * Runs each filter on its own from end to end, where the scan tries every filter on every block.
 * The other bucket gets what no filter has marked.
 */
final class FilterByFilter implements Shortcut {
  /** Under a query that matches a smaller share, the filters' costs are not even looked up. */
  private static final double LEAST_SHARE_MATCHED = 0.05;

  private static final double SCANNED_ROW_NANOS = 3;
  private static final double LEAP_NANOS = 14;

  @Override
  public FastPath path() {
    return FastPath.FILTER_BY_FILTER;
  }

  @Override
  public boolean concerns(Plan plan) {
    return BucketFeeder.hasFilters(plan);
  }

  @Override
  public Outcome attempt(Collector target, SegmentMatches matches, Choice choice)
      throws IOException {
    BucketCollector collector = (BucketCollector) target;
    FilterBuckets buckets = (FilterBuckets) collector.plan().bucketing();
    int documents = matches.reader().maxDoc();
    if (BucketCollector.hasWeights(matches.reader())) {
      return Outcome.WEIGHTED_DOCUMENTS;
    }
    if (buckets.hasOtherBucket() && !choice.isOn(FastPath.FILTERS_OTHER_BUCKET)) {
      return Outcome.OTHER_BUCKET;
    }
    if (choice.loses(documents * LEAST_SHARE_MATCHED, (double) matches.estimate())) {
      return Outcome.COSTS_MORE;
    }
    ScorerSupplier[] filters = new ScorerSupplier[buckets.filters().size()];
    long postings = 0;
    for (int code = 0; code < filters.length; code++) {
      filters[code] = buckets.filters().get(code).scorerSupplier(matches.leaf());
      postings += filters[code] == null ? 0 : Math.min(documents, filters[code].cost());
    }
    postings += buckets.hasOtherBucket() ? Math.max(0, documents - postings) : 0;
    if (choice.loses(
        BucketFeeder.nanos(collector.plan(), buckets.width(), postings, matches, choice),
        scanNanos(collector.plan(), postings, matches, choice))) {
      return Outcome.COSTS_MORE;
    }
    BucketFeeder feeder = new BucketFeeder(collector, matches, choice);
    FixedBitSet seen = buckets.hasOtherBucket() ? new FixedBitSet(documents) : null;
    for (int code = 0; code < filters.length; code++) {
      if (filters[code] != null) {
        feeder.fill(code, filters[code].get(Long.MAX_VALUE).iterator(), seen);
      }
    }
    if (seen != null) {
      seen.flip(0, documents);
      feeder.fill(filters.length, new BitSetIterator(seen, documents), null);
      choice.note(
          FastPath.FILTERS_OTHER_BUCKET, collector.plan().request().path(), 1, Outcome.TAKEN);
    }
    return Outcome.TAKEN;
  }

  /** In a scan, a filter leaps once per row or once per posting, whichever are fewer. */
  private static double scanNanos(
      Plan.Buckets plan, long postings, SegmentMatches matches, Choice choice) {
    double rows = (double) matches.estimate();
    double leaps = Math.min((double) postings, rows * (double) plan.bucketing().width());
    double values = (double) postings * rows / matches.reader().maxDoc() * plan.columns().size();
    return choice.shared(
        rows * SCANNED_ROW_NANOS + leaps * LEAP_NANOS + values * choice.valueNanos());
  }
}
