package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Metric;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * How much time the parts of a measurement get.
 *
 * @param block the timed part of a round, for each variant and request
 * @param quietCompiler for how long a JVM's compiler must have been quiet to end a warm-up
 * @param minWarmUp for a server whose compiler we cannot see
 * @param loadBlock the timed part of a round under load, for each variant
 * @param strata whether each checked value is timed before the rounds
 * @param counters whether plain rounds read the probes' counters too, such as the processor time
 */
public record Durations(
    Duration block,
    Duration quietCompiler,
    Duration minWarmUp,
    Duration maxWarmUp,
    Duration loadBlock,
    boolean strata,
    boolean counters) {

  public static final Duration DEFAULT_LOAD_BLOCK = Duration.ofSeconds(3);

  private static final Duration FIXED_BLOCK = Duration.ofMillis(400);
  private static final Duration QUICK_BLOCK = Duration.ofMillis(50);
  private static final Duration MAX_QUICK_ROUND = Duration.ofSeconds(10);
  private static final Duration MAX_WINDOW = Duration.ofMillis(40);
  private static final long MAX_BLOCK_MILLIS = 200;
  private static final long MIN_BLOCK_MILLIS = 30;

  /** Blocks are cut short where the budget would hold fewer rounds than this. */
  private static final int ROUNDS_IN_BUDGET = 100;

  /** With more, a budget that is short of rounds goes to the times alone. */
  private static final int MAX_CASES_FOR_COUNTERS = 50;

  /** Of a warm-up, for each variant and request. */
  public Duration window() {
    return Collections.min(List.of(block.dividedBy(5), MAX_WINDOW));
  }

  /**
   * Measuring until settled takes shorter rounds, since it can stop sooner with more of them.
   *
   * @param cases the requests of all variants
   */
  public static Durations of(boolean fixedRounds, Duration budget, int cases, Duration loadBlock) {
    long millis = budget.toMillis() / ((long) ROUNDS_IN_BUDGET * Math.max(1, cases));
    return new Durations(
        fixedRounds
            ? FIXED_BLOCK
            : Duration.ofMillis(Math.max(MIN_BLOCK_MILLIS, Math.min(MAX_BLOCK_MILLIS, millis))),
        Duration.ofSeconds(1),
        Duration.ofSeconds(10),
        Collections.min(
            List.of(Duration.ofSeconds(60).plusMillis(500L * cases), budget.dividedBy(4))),
        loadBlock,
        true,
        fixedRounds || cases <= MAX_CASES_FOR_COUNTERS || millis >= MIN_BLOCK_MILLIS);
  }

  /** For smoke runs, whose times mean little. */
  public static Durations quick(int cases, Duration loadBlock) {
    return new Durations(
        Collections.min(List.of(QUICK_BLOCK, MAX_QUICK_ROUND.dividedBy(Math.max(1, cases)))),
        Duration.ZERO,
        Duration.ZERO,
        Duration.ofSeconds(1),
        loadBlock,
        false,
        true);
  }

  public Durations withMaxWarmUp(Duration most) {
    return new Durations(block, quietCompiler, minWarmUp, most, loadBlock, strata, counters);
  }

  /** A counter whose metric is gated is always read. */
  public Durations withCounters(boolean read) {
    boolean gated =
        Probes.EVERY_WORKLOAD.stream().anyMatch(probe -> probe.metric().use() == Metric.Use.GATED);
    return new Durations(
        block, quietCompiler, minWarmUp, maxWarmUp, loadBlock, strata, read || gated);
  }
}
