package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.RangeBuckets;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.aggregation.column.Span;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;

/** Counts {@code range} and {@code date_range} from the points tree, with a cut at every end. */
final class RangesFromPoints implements Shortcut {

  @Override
  public FastPath path() {
    return FastPath.RANGES_FROM_POINTS;
  }

  @Override
  public boolean concerns(Plan plan) {
    return plan instanceof Plan.Buckets buckets && buckets.bucketing() instanceof RangeBuckets;
  }

  @Override
  public Outcome attempt(Collector target, SegmentMatches matches, Choice choice)
      throws IOException {
    BucketCollector collector = (BucketCollector) target;
    List<RangeBuckets.Range> ranges = ((RangeBuckets) collector.plan().bucketing()).ranges();
    // An end at the greatest long wraps round to the least, where a cut is harmless.
    long[] cuts =
        ranges.stream()
            .flatMapToLong(
                range -> LongStream.of(range.values().least(), range.values().greatest() + 1))
            .sorted()
            .distinct()
            .toArray();
    Outcome outcome = PointCounts.check(collector, cuts.length, matches, choice);
    if (outcome != Outcome.TAKEN) {
      return outcome;
    }
    long[] counts = PointCounts.count(collector, cuts, matches, choice);
    long[] before = new long[counts.length + 1];
    for (int slot = 0; slot < counts.length; slot++) {
      before[slot + 1] = before[slot] + counts[slot];
    }
    for (int code = 0; code < ranges.size(); code++) {
      Span values = ranges.get(code).values();
      if (!values.isEmpty()) {
        int first = Span.countAtMost(cuts, values.least());
        int last = Span.countAtMost(cuts, values.greatest());
        collector.add(code, before[last + 1] - before[first]);
      }
    }
    SubtractDeleted.from(collector, matches, choice);
    return Outcome.TAKEN;
  }
}
