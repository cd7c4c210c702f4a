package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.RangeBuckets;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.column.ValueRange;
import java.io.IOException;
import java.util.List;

/** Counts {@code range} and {@code date_range} from the points tree, with a cut at every end. */
final class RangesFromPoints extends SegmentFastPath<BucketCollector> {

  RangesFromPoints() {
    super(FastPath.RANGES_FROM_POINTS, bucketsOf(RangeBuckets.class));
  }

  @Override
  PathOutcome attempt(BucketCollector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {

    List<RangeBuckets.Range> ranges = ((RangeBuckets) collector.plan().bucketing()).ranges();

    long[] cuts =
        ranges.stream().flatMapToLong(range -> range.values().cuts()).sorted().distinct().toArray();
    PathOutcome outcome = PointCounts.check(collector, cuts.length, matches, chooser);
    if (outcome != PathOutcome.TAKEN) {
      return outcome;
    }
    long[] counts = PointCounts.count(collector, cuts, matches, chooser);
    long[] before = new long[counts.length + 1];
    for (int slot = 0; slot < counts.length; slot++) {
      before[slot + 1] = before[slot] + counts[slot];
    }
    for (int code = 0; code < ranges.size(); code++) {
      ValueRange values = ranges.get(code).values();
      if (!values.isEmpty()) {
        int first = ValueRange.countAtMost(cuts, values.min());
        int last = ValueRange.countAtMost(cuts, values.max());
        collector.add(code, before[last + 1] - before[first]);
      }
    }
    SubtractDeleted.from(collector, matches, chooser);
    return PathOutcome.TAKEN;
  }
}
