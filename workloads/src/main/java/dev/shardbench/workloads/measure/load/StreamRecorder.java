package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.workloads.measure.Timing;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/**
 * The timed calls of one stream in one block: in all, by kind and over time. Its clients share it.
 */
public final class StreamRecorder {
  /** A timeline has a multiple of so many intervals, of a second at most. */
  private static final int QUARTERS = 4;

  private static final int MAX_INTERVALS = 3600;
  private static final int MIN_CALLS_FOR_BACKLOG = 5 * QUARTERS;

  /** The slowest growth of a backlog that counts, as a share of the time that passes. */
  private static final double MIN_GROWTH = 0.01;

  /**
   * A latency runs from the call's planned start, so a stall counts against every call that it held
   * up.
   */
  public record Times(Histogram latency, Histogram service) {
    Times() {
      this(Timing.newHistogram(), Timing.newHistogram());
    }

    void add(long latencyNanos, long serviceNanos) {
      latency.recordValue(latencyNanos);
      service.recordValue(serviceNanos);
    }

    public long calls() {
      return latency.getTotalCount();
    }
  }

  private record Interval(Histogram latency, Map<Problem.Kind, Long> errors) {}

  private final BlockPlan plan;
  private final Times all = new Times(new Histogram(3), new Histogram(3));
  private final Map<Integer, Times> byKind = new HashMap<>();
  private final Histogram lateness = new Histogram(2);
  private final List<Interval> intervals;
  private long answered;
  private long lastAnswerNanos;
  private long fastestNanos = Long.MAX_VALUE;

  StreamRecorder(BlockPlan plan) {
    this.plan = plan;
    long count =
        Math.min(MAX_INTERVALS, QUARTERS * (long) Math.ceil(plan.lengthNanos() / 1e9 / QUARTERS));
    intervals =
        Stream.generate(
                () -> new Interval(new PackedHistogram(2), new EnumMap<>(Problem.Kind.class)))
            .limit(count)
            .toList();
  }

  /** {@code late} is how late it started although a client was free. */
  synchronized void answered(int kind, long due, long late, long latency, long service) {
    answered++;
    fastestNanos = Math.min(fastestNanos, latency);
    lastAnswerNanos = Math.max(lastAnswerNanos, due + latency);
    if (due >= plan.leadInNanos()) {
      all.add(latency, service);
      byKind.computeIfAbsent(kind, any -> new Times()).add(latency, service);
      lateness.recordValue(late);
      interval(due).latency().recordValue(latency);
    }
  }

  synchronized void failed(long due, Problem.Kind kind) {
    interval(due).errors().merge(kind, 1L, Long::sum);
  }

  /** Whether the calls so far break it, however fast the rest of so many are. */
  synchronized boolean breaks(LatencyLimit limit, long plannedCalls) {
    return limit.brokenBy(all.latency(), plannedCalls);
  }

  private Interval interval(long due) {
    int position =
        (int) ((double) (due - plan.leadInNanos()) / plan.lengthNanos() * intervals.size());
    return intervals.get(Math.max(0, Math.min(intervals.size() - 1, position)));
  }

  public Times all() {
    return all;
  }

  Times ofKind(int kind) {
    return byKind.getOrDefault(kind, new Times());
  }

  public Histogram lateness() {
    return lateness;
  }

  /** With those of the lead-in. */
  public long answered() {
    return answered;
  }

  /** The lowest latency, also of the lead-in. */
  long fastestNanos() {
    return fastestNanos;
  }

  /** From the start of the lead-in. */
  public long lastAnswerNanos() {
    return lastAnswerNanos;
  }

  /** From the start of the timed part until its last answer, and its length at least. */
  public long elapsedNanos() {
    return Math.max(plan.lengthNanos(), lastAnswerNanos - plan.leadInNanos());
  }

  public List<Sample.Interval> timeline() {
    List<Sample.Interval> timeline = new ArrayList<>();
    for (Interval each : intervals) {
      long millis = plan.lengthNanos() / 1_000_000 * timeline.size() / intervals.size();
      timeline.add(new Sample.Interval(millis, Histograms.encode(each.latency()), each.errors()));
    }
    return timeline;
  }

  /**
   * Whether calls piled up: each of the last two quarters waited longer than the one before, by a
   * call's time or more. A quarter's lowest latency rises only if the queue never emptied there, so
   * a burst or a stall that passes is no backlog.
   */
  public boolean backlogGrew(double idleNanos) {
    double step = step(idleNanos);
    return all.calls() >= MIN_CALLS_FOR_BACKLOG
        && lowest(2) - lowest(1) > step
        && lowest(3) - lowest(2) > step;
  }

  /** Whether some call of the last quarter met no queue. */
  boolean keptUp(double idleNanos) {
    return lowest(3) - (double) all.latency().getMinValue() <= step(idleNanos);
  }

  private double step(double idleNanos) {
    return Math.max(idleNanos, MIN_GROWTH * plan.lengthNanos() / QUARTERS);
  }

  /** NaN if it had no call. */
  private double lowest(int quarter) {
    int size = intervals.size() / QUARTERS;
    return intervals.subList(quarter * size, (quarter + 1) * size).stream()
        .map(Interval::latency)
        .filter(times -> times.getTotalCount() > 0)
        .mapToDouble(Histogram::getMinValue)
        .min()
        .orElse(Double.NaN);
  }
}
