package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.workloads.targets.Timing;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The latencies and service times of some calls under load. Clients share it. */
final class TrafficRecorder {
  /** A rate counts as held when this share of it is achieved. */
  private static final double HELD = 0.95;

  /** Calls that take this multiple of their time on an idle server are queueing there. */
  private static final double QUEUEING = 1.5;

  private final Histogram latency = Timing.newHistogram();
  private final Histogram service = Timing.newHistogram();

  synchronized void add(long latencyNanos, long serviceNanos) {
    latency.recordValue(latencyNanos);
    service.recordValue(serviceNanos);
  }

  synchronized boolean breaks(LatencyLimit limit, int plannedCalls) {
    return limit.brokenBy(latency, plannedCalls);
  }

  Histogram latency() {
    return latency;
  }

  Histogram service() {
    return service;
  }

  /**
   * Whether the rate was held with no growing backlog and, if not, who was the limit. A server that
   * answered as fast as when idle had room to spare, so the driver's clients or its share of the
   * processor ran out.
   */
  Saturation saturation(
      @Nullable Double rate, long elapsedNanos, double idleNanos, boolean backlogGrew) {
    // The last call ends after the block even on an idle server.
    long sendingNanos = Math.max(1, elapsedNanos - (long) idleNanos);
    if (rate == null || (!backlogGrew && throughput(sendingNanos) >= HELD * rate)) {
      return Saturation.NONE;
    }
    return service.getMean() < QUEUEING * idleNanos ? Saturation.DRIVER : Saturation.SERVER;
  }

  Timing timing(long elapsedNanos) {
    return new Timing(
        latency.getTotalCount(),
        latency.getMean(),
        latency,
        service,
        elapsedNanos,
        Map.of(),
        Map.of(),
        List.of());
  }

  double throughput(long elapsedNanos) {
    return latency.getTotalCount() * 1e9 / elapsedNanos;
  }
}
