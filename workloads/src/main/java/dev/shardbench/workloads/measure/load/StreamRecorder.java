package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.workloads.measure.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * The timed calls of one stream in one block: in all, by kind and over time. Its clients share it.
 */
public final class StreamRecorder {

  private static final int QUARTERS = 4;

  private static final int MAX_INTERVALS = 600;
  private static final int MAX_UNPACKED_KINDS = 8;

  /** Stands for the time of a call while none has been answered. */
  private static final long ASSUMED_SERVICE_NANOS = 10_000_000;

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

    /** Faster to record in, and some hundred kB large. */
    static Times unpacked() {
      return new Times(new Histogram(3), new Histogram(3));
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
  private final Times all = Times.unpacked();
  private final Map<Integer, Times> byKind = new HashMap<>();
  private final Histogram lateness = new Histogram(2);
  private final List<Interval> intervals;
  private final double[] lowestInQuarter = new double[QUARTERS];
  private final Map<Integer, Long> failedByKind = new HashMap<>();
  private Optional<Problem> firstFailure = Optional.empty();
  private long failures;
  private long serviceNanos;
  private long answered;
  private long lastAnswerNanos;
  private long fastestNanos = Long.MAX_VALUE;

  StreamRecorder(BlockPlan plan) {
    this.plan = plan;
    Arrays.fill(lowestInQuarter, Double.NaN);
    long count = Math.min(MAX_INTERVALS, (long) Math.ceil(plan.lengthNanos() / 1e9));
    intervals =
        Stream.generate(() -> new Interval(new Histogram(2), new EnumMap<>(Problem.Kind.class)))
            .limit(count)
            .toList();
  }

  /** {@code late} is how late it started although a client was free. */
  synchronized void answered(int kind, long due, long late, long latency, long service) {
    answered++;
    serviceNanos += service;
    fastestNanos = Math.min(fastestNanos, latency);
    lastAnswerNanos = Math.max(lastAnswerNanos, due + latency);
    if (due >= plan.leadInNanos()) {
      all.add(latency, service);
      byKind
          .computeIfAbsent(
              kind, any -> byKind.size() < MAX_UNPACKED_KINDS ? Times.unpacked() : new Times())
          .add(latency, service);
      lateness.recordValue(late);
      intervals.get(part(due, intervals.size())).latency().recordValue(latency);
      int quarter = part(due, QUARTERS);
      if (!(lowestInQuarter[quarter] <= (double) latency)) {
        lowestInQuarter[quarter] = (double) latency;
      }
    }
  }

  /** Returns how many have failed, with those of the lead-in. */
  synchronized long failed(int kind, long due, Problem cause) {
    firstFailure = firstFailure.or(() -> Optional.of(cause));
    if (due >= plan.leadInNanos()) {
      failedByKind.merge(kind, 1L, Long::sum);
      intervals.get(part(due, intervals.size())).errors().merge(cause.kind(), 1L, Long::sum);
    }
    return ++failures;
  }

  synchronized long usualServiceNanos() {
    return answered == 0 ? ASSUMED_SERVICE_NANOS : serviceNanos / answered;
  }

  /** Whether the calls so far break it, however fast the rest of so many are. */
  synchronized boolean breaks(LatencyLimit limit, long plannedCalls) {
    return limit.brokenBy(all.latency(), plannedCalls);
  }

  /** Which of so many equal parts of the timed part has this time. */
  private int part(long due, int parts) {
    return Math.min(
        parts - 1, (int) ((double) (due - plan.leadInNanos()) * parts / plan.lengthNanos()));
  }

  /** Of the timed calls. */
  public long failed() {
    return failedByKind.values().stream().mapToLong(count -> count).sum();
  }

  long failedOfKind(int kind) {
    return failedByKind.getOrDefault(kind, 0L);
  }

  Optional<Problem> firstFailure() {
    return firstFailure;
  }

  /** All that were made, answered or not, with those of the lead-in. */
  long made() {
    return answered + failures;
  }

  /** Those of them that failed. */
  long unanswered() {
    return failures;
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

  /** {@code server} gives the statistics between two times of the timed part. */
  public List<Timeline.Interval> timeline(
      BiFunction<Long, Long, Map<Timeline.Statistic, Double>> server) {
    List<Timeline.Interval> timeline = new ArrayList<>();
    long length = plan.lengthNanos() / intervals.size();
    for (Interval each : intervals) {
      long start = length * timeline.size();
      timeline.add(
          new Timeline.Interval(
              Histograms.encode(each.latency()),
              each.errors(),
              server.apply(start, start + length)));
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
    return lowestInQuarter[quarter];
  }
}
