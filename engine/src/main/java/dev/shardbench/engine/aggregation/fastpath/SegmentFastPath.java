package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import java.io.IOException;
import java.util.List;

/** A path that answers a top-level aggregation for one segment in place of the scan. */
interface SegmentFastPath {
  /** The cheapest first. */
  List<SegmentFastPath> ALL =
      List.of(
          new TermMetadata(),
          new TermsAsFilters(),
          new FilterMetadata(),
          new FilterByFilter(),
          new DateHistogramAsRanges(),
          new RangesFromPoints(),
          new MinMaxFromPoints());

  FastPath path();

  /** Whether this is its kind of aggregation, and so worth a line in the trace. */
  boolean appliesTo(AggregationPlan plan);

  /** Adds the segment's answer to the collector, or leaves it untouched and says why. */
  PathOutcome attempt(Collector collector, SegmentMatches matches, PathChooser chooser)
      throws IOException;
}
