package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import java.io.IOException;
import java.util.function.Predicate;

/** A path that answers a top-level aggregation for one segment in place of the scan. */
abstract class SegmentFastPath {

  final FastPath path;

  /** Selects the aggregations for which the path is tried, and so appears in the trace. */
  final Predicate<AggregationPlan> appliesTo;

  SegmentFastPath(FastPath path, Predicate<AggregationPlan> appliesTo) {
    this.path = path;
    this.appliesTo = appliesTo;
  }

  static Predicate<AggregationPlan> bucketsOf(Class<? extends Bucketing> kind) {
    return plan ->
        plan instanceof AggregationPlan.Buckets buckets && kind.isInstance(buckets.bucketing());
  }

  /** Adds the segment's answer to the collector, or leaves it untouched and says why. */
  abstract PathOutcome attempt(Collector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException;
}
