package dev.shardbench.workloads.measure;

import java.time.Duration;
import java.util.Arrays;

/**
 * Tells whether calls piled up during a block at a fixed rate. The lowest latency in a quarter of
 * the calls rises only if the queue never emptied there, so a burst or a stall that passes is no
 * backlog.
 */
final class Backlog {
  private static final int PARTS = 4;
  private static final int MIN_CALLS = 5 * PARTS;

  /** The slowest growth that counts, as a share of the time that passes. */
  private static final double MIN_GROWTH = 0.01;

  private final int plannedCalls;
  private final long[] lowestNanos = new long[PARTS];

  Backlog(int plannedCalls) {
    this.plannedCalls = plannedCalls;
    Arrays.fill(lowestNanos, Long.MAX_VALUE);
  }

  /** Calls are numbered in the order of their planned starts. */
  synchronized void add(int call, long latencyNanos) {
    if (plannedCalls >= MIN_CALLS) {
      int part = (int) ((long) call * PARTS / plannedCalls);
      lowestNanos[part] = Math.min(lowestNanos[part], latencyNanos);
    }
  }

  /**
   * Whether each of the last two quarters waited longer than the one before, by a call's time or
   * more.
   */
  synchronized boolean grew(Duration block, double idleNanos) {
    double step = Math.max(idleNanos, MIN_GROWTH * block.toNanos() / PARTS);
    return lowestNanos[2] - lowestNanos[1] > step && lowestNanos[3] - lowestNanos[2] > step;
  }
}
