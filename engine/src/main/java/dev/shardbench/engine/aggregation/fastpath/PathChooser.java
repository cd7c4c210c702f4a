package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.util.Set;
import org.apache.lucene.util.IOSupplier;

/**
 * The switches and the cost model that paths are chosen by, and the trace that hears of it. Costs
 * are rough nanoseconds, of which only the ratios matter.
 */
public record PathChooser(Set<FastPath> enabled, int threads, ColumnCache cache, Trace trace) {
  private static final double DOC_VALUE_NANOS = 4;
  private static final double DECODED_VALUE_NANOS = 1.5;
  private static final double QUERY_MATCH_NANOS = 4;
  private static final double NEXT_DOCUMENT_NANOS = 1;

  boolean isOn(FastPath path) {
    return enabled.contains(path);
  }

  /** Runs the attempt if the path is on, records the outcome, and says whether it was taken. */
  boolean attempt(FastPath path, String subject, IOSupplier<PathOutcome> attempt)
      throws IOException {
    PathOutcome outcome = isOn(path) ? attempt.get() : PathOutcome.SWITCHED_OFF;
    record(path, subject, 1, outcome);
    return outcome == PathOutcome.TAKEN;
  }

  void record(FastPath path, String subject, int segments, PathOutcome outcome) {
    if (outcome == PathOutcome.TAKEN) {
      trace.taken(subject, path.label(), segments);
    } else {
      trace.declined(subject, path.label(), outcome.reason, segments);
    }
    if (outcome == PathOutcome.COSTS_MORE) {
      trace.taken(subject, FastPath.COST_BASED_CHOICE.label(), segments);
    }
  }

  /** Whether a path of this cost must give way to the alternative. */
  boolean costsMore(double cost, double alternative) {
    return isOn(FastPath.COST_BASED_CHOICE) && cost > alternative;
  }

  /** The cost of reading one value and gathering it. */
  double valueNanos() {
    return isOn(FastPath.DECODED_COLUMNS) && !cache.isOff() ? DECODED_VALUE_NANOS : DOC_VALUE_NANOS;
  }

  /** The time of scanning a segment for one aggregation, with all the help that is switched on. */
  double scanNanos(AggregationPlan plan, SegmentMatches matches) throws IOException {
    double perRow =
        (matches.matchesAll() ? NEXT_DOCUMENT_NANOS : QUERY_MATCH_NANOS)
            + Math.max(1, plan.columns().size()) * valueNanos();
    return parallelNanos((double) matches.estimate() * perRow);
  }

  /** The time that a scan's work takes once threads have shared it. */
  double parallelNanos(double nanos) {
    return isOn(FastPath.PARALLEL_SLICES) && nanos > ParallelSlices.MIN_NANOS
        ? nanos / threads
        : nanos;
  }
}
