package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import java.io.IOException;
import java.util.function.Predicate;

/** A path that answers a top-level aggregation for one segment in place of the scan. */
abstract class SegmentFastPath<C extends Collector> {

  private final FastPath path;

  /** Selects the aggregations for which the path is tried, and so appears in the trace. */
  private final Predicate<AggregationPlan> appliesTo;

  SegmentFastPath(FastPath path, Predicate<AggregationPlan> appliesTo) {
    this.path = path;
    this.appliesTo = appliesTo;
  }

  static Predicate<AggregationPlan> bucketsOf(Class<? extends Bucketing> kind) {
    return plan ->
        plan instanceof AggregationPlan.Buckets buckets && kind.isInstance(buckets.bucketing());
  }

  /** Whether the path applied to the aggregation and answered it for this segment. */
  @SuppressWarnings("unchecked") // The kind of plan decides the kind of collector.
  final boolean tryOn(Collector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException {
    AggregationPlan plan = collector.plan();
    return appliesTo.test(plan)
        && chooser.attempt(path, plan.path(), () -> attempt((C) collector, matches, chooser));
  }

  /** Adds the segment's answer to the collector, or leaves it untouched and says why. */
  abstract PathOutcome attempt(C collector, SegmentMatches matches, PathChooser chooser)
      throws IOException;
}
