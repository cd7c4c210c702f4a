package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.DateBuckets;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.aggregation.column.Span;
import dev.shardbench.engine.aggregation.rounding.Boundaries;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.PointValues;

/** Counts a {@code date_histogram} from the points tree, with a cut where each bucket starts. */
final class DateHistogramAsRanges implements Shortcut {

  @Override
  public FastPath path() {
    return FastPath.DATE_HISTOGRAM_AS_RANGES;
  }

  @Override
  public boolean concerns(Plan plan) {
    return plan instanceof Plan.Buckets buckets && buckets.bucketing() instanceof DateBuckets;
  }

  @Override
  public Outcome attempt(Collector target, SegmentMatches matches, Choice choice)
      throws IOException {
    BucketCollector collector = (BucketCollector) target;
    DateBuckets dates = (DateBuckets) collector.plan().bucketing();
    Boundaries boundaries = dates.boundaries();
    String field = dates.field().column().field();
    PointValues points = matches.reader().getPointValues(field);
    if (points == null) {
      return Outcome.NOT_INDEXED;
    }
    if (boundaries == null) {
      return Outcome.BUCKETS_NOT_LISTED;
    }
    Span values = Span.ofPoints(points.getMinPackedValue(), points.getMaxPackedValue());
    Span wanted = values.intersection(matches.onlyRestricts(field).orElse(values));
    long[] ends = wanted.isEmpty() ? new long[2] : new long[] {wanted.least(), wanted.greatest()};
    if (!wanted.isEmpty()) {
      boundaries.locate(ends, ends.length);
    }
    int first = (int) ends[0];
    int cutCount = (int) ends[1] - first;
    Outcome outcome = PointCounts.check(collector, cutCount, matches, choice);
    if (outcome != Outcome.TAKEN) {
      return outcome;
    }
    long[] cuts = new long[cutCount];
    Arrays.setAll(cuts, i -> boundaries.start(first + i + 1));
    long[] counts = PointCounts.count(collector, cuts, matches, choice);
    for (int i = 0; i < counts.length; i++) {
      if (dates.allows(first + i)) {
        collector.add(first + i, counts[i]);
      }
    }
    SubtractDeleted.from(collector, matches, choice);
    return Outcome.TAKEN;
  }
}
