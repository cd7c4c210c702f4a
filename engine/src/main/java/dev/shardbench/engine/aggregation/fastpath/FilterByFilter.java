package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.FilterBuckets;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import java.io.IOException;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/**
 * Runs each filter on its own from end to end, where the scan tries every filter on every block.
 * The other bucket gets what no filter has marked.
 */
final class FilterByFilter extends SegmentFastPath<BucketCollector> {
  /** If the query matches a smaller fraction, the path declines without costing the filters. */
  private static final double MIN_MATCH_RATIO = 0.05;

  private static final double SCANNED_ROW_NANOS = 3;
  private static final double ADVANCE_NANOS = 14;

  FilterByFilter() {
    super(FastPath.FILTER_BY_FILTER, bucketsOf(FilterBuckets.class));
  }

  @Override
  PathOutcome attempt(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {

    FilterBuckets buckets = (FilterBuckets) collector.plan().bucketing();
    int documents = matches.reader().maxDoc();
    if (BucketCollector.hasWeights(matches.reader())) {
      return PathOutcome.WEIGHTED_DOCUMENTS;
    }
    if (buckets.hasOtherBucket() && !chooser.isOn(FastPath.FILTERS_OTHER_BUCKET)) {
      return PathOutcome.OTHER_BUCKET;
    }
    if (chooser.costsMore(documents * MIN_MATCH_RATIO, (double) matches.estimate())) {
      return PathOutcome.COSTS_MORE;
    }
    ScorerSupplier[] filters = new ScorerSupplier[buckets.filters().size()];
    long postings = 0;
    for (int code = 0; code < filters.length; code++) {
      filters[code] = buckets.filters().get(code).scorerSupplier(matches.leaf());
      postings += filters[code] == null ? 0 : Math.min(documents, filters[code].cost());
    }
    postings += buckets.hasOtherBucket() ? Math.max(0, documents - postings) : 0;
    if (chooser.costsMore(
        BucketFiller.nanos(collector.plan(), buckets.width(), postings, matches, chooser),
        scanNanos(collector.plan(), postings, matches, chooser))) {
      return PathOutcome.COSTS_MORE;
    }
    BucketFiller filler = new BucketFiller(collector, matches, chooser);
    FixedBitSet seen = buckets.hasOtherBucket() ? new FixedBitSet(documents) : null;
    for (int code = 0; code < filters.length; code++) {
      if (filters[code] != null) {
        filler.fill(code, filters[code].get(Long.MAX_VALUE).iterator(), seen);
      }
    }
    if (seen != null) {
      seen.flip(0, documents);
      filler.fill(filters.length, new BitSetIterator(seen, documents), null);
      chooser.record(FastPath.FILTERS_OTHER_BUCKET, collector.plan().path(), 1, PathOutcome.TAKEN);
    }
    return PathOutcome.TAKEN;
  }

  /** In a scan, a filter advances once per row or once per posting, whichever is fewer. */
  private static double scanNanos(
      AggregationPlan.Buckets plan, long postings, SegmentMatches matches, PathChooser chooser) {
    double rows = (double) matches.estimate();
    double advances = Math.min((double) postings, rows * (double) plan.bucketing().width());
    double values = (double) postings * rows / matches.reader().maxDoc() * plan.columns().size();
    return chooser.parallelNanos(
        rows * SCANNED_ROW_NANOS + advances * ADVANCE_NANOS + values * chooser.valueNanos());
  }
}
