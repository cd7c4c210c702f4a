package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Plan;
import java.io.IOException;
import java.util.List;

/** A path that answers a top-level aggregation for one segment in place of the scan. */
interface Shortcut {
  /** The cheapest first. */
  List<Shortcut> ALL =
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
  boolean concerns(Plan plan);

  /** Adds the segment's answer to the collector, or leaves it untouched and says why. */
  Outcome attempt(Collector collector, SegmentMatches matches, Choice choice) throws IOException;
}
