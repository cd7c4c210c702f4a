package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.workloads.measure.Timing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The result of one variant's block, and whether it held its rates.
 *
 * @param idleNanos the mean time of its calls on an idle server
 * @param heldWrites false if its writes fell behind
 * @param values of the mix, by metric: its counters and its writes
 * @param timeline with its failed writes and its events
 */
record Block(
    BlockResult result,
    double idleNanos,
    boolean heldWrites,
    Map<String, Double> values,
    Timeline timeline) {
  static final String SEARCHES = "searches";

  /** A rate counts as held when this share of it is achieved. */
  private static final double HELD = 0.95;

  /** Calls that take this multiple of their time on an idle server are queueing there. */
  private static final double QUEUEING = 1.5;

  StreamRecorder searches() {
    return result.stream(SEARCHES);
  }

  /** Whether it held this rate with no growing backlog. A call that failed was still made. */
  boolean holds(double rate) {
    // The last call ends after the block even on an idle server, and a stall there is no lack of
    // capacity.
    double achieved =
        (searches().all().calls() + searches().failed())
            * 1e9
            / Math.max(1, searches().elapsedNanos() - idleNanos);
    return !searches().backlogGrew(idleNanos)
        && (achieved >= HELD * rate || searches().keptUp(idleNanos));
  }

  /**
   * Who kept it from holding its rate. A server that answered as fast as when idle had room to
   * spare, so the driver's clients or its share of the processor ran out.
   */
  Saturation bottleneck() {
    boolean queued = searches().all().service().getMean() >= QUEUEING * idleNanos;
    return queued ? Saturation.SERVER : Saturation.DRIVER;
  }

  Timing timing(StreamRecorder.Times times) {
    Map<String, Double> own = new HashMap<>();
    own.put(Metric.THROUGHPUT.name(), throughput(times));
    if (times.calls() > 0) {
      own.put(Metric.TIME.name(), times.latency().getMean());
      own.put(Metric.SERVICE_TIME.name(), times.service().getMean());
    }
    return new Timing(times.calls(), times.latency(), times.service(), own, Map.of(), List.of());
  }

  double throughput(StreamRecorder.Times times) {
    return times.calls() * 1e9 / searches().elapsedNanos();
  }
}
