package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.FilterBuckets;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.query.QueryCompiler;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;

/** Counts filters from the index: a term by its frequency, a range from the points tree. */
final class FilterMetadata extends SegmentFastPath<BucketCollector> {

  FilterMetadata() {
    super(FastPath.FILTER_METADATA, bucketsOf(FilterBuckets.class));
  }

  @Override
  PathOutcome attempt(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {

    FilterBuckets buckets = (FilterBuckets) collector.plan().bucketing();
    List<Weight> filters = buckets.filters();
    PathOutcome countable = SubtractDeleted.checkCountable(collector, matches, chooser);
    if (countable != PathOutcome.TAKEN) {
      return countable;
    }
    if (!matches.matchesAll()) {
      return PathOutcome.QUERY_FILTERS;
    }
    if (buckets.hasOtherBucket() && !chooser.isOn(FastPath.FILTERS_OTHER_BUCKET)) {
      return PathOutcome.OTHER_BUCKET;
    }
    if (buckets.hasOtherBucket() && !areDisjoint(filters, matches.reader())) {
      return PathOutcome.FILTERS_MAY_OVERLAP;
    }
    // Deleted documents go through the same filters as a scan would put the live ones through.
    if (chooser.costsMore(2.0 * matches.reader().numDeletedDocs(), (double) matches.estimate())) {
      return PathOutcome.COSTS_MORE;
    }
    var counter = SegmentMatches.counterWithDeleted(matches.leaf());
    int[] counts = new int[filters.size()];
    for (int code = 0; code < counts.length; code++) {
      counts[code] = counter.apply(filters.get(code));
      if (counts[code] < 0) {
        return PathOutcome.FILTER_HAS_NO_COUNT;
      }
    }
    long others = matches.reader().maxDoc();
    for (int code = 0; code < counts.length; code++) {
      collector.add(code, counts[code]);
      others -= counts[code];
    }
    if (buckets.hasOtherBucket()) {
      collector.add(counts.length, others);
      chooser.record(FastPath.FILTERS_OTHER_BUCKET, collector.plan().path(), 1, PathOutcome.TAKEN);
    }
    SubtractDeleted.from(collector, matches, chooser);
    return PathOutcome.TAKEN;
  }

  /** True of one filter, and of different terms of one single-valued field. */
  private static boolean areDisjoint(List<Weight> filters, LeafReader segment) throws IOException {
    if (filters.size() == 1) {
      return true;
    }
    Set<Term> seen = new HashSet<>();
    Set<String> fields = new HashSet<>();
    for (Weight filter : filters) {
      if (!(QueryCompiler.unwrap(filter.getQuery()) instanceof TermQuery query)
          || !seen.add(query.getTerm())) {
        return false;
      }
      fields.add(query.getTerm().field());
    }
    Terms terms = Terms.getTerms(segment, fields.iterator().next());
    return fields.size() == 1 && terms.getSumDocFreq() == terms.getDocCount();
  }
}
