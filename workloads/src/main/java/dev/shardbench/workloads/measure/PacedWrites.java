package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sends one block's bulks at their planned times, however fast the server answers. */
final class PacedWrites implements AutoCloseable {
  private static final int MAX_BULKS_IN_FLIGHT = 8;

  /** So many bulks, spread evenly over whole refresh intervals, wait until they are visible. */
  private static final int MAX_WAITING_BULKS = 30;

  private static final int MAX_WAITING_INTERVALS = 3;

  /** The rate is held if the writes end no later than this share of their time, or MIN_SLACK. */
  private static final double SLACK = 0.05;

  private static final Duration MIN_SLACK = Duration.ofMillis(250);

  /** Writing ends once it is so many times the slack behind. */
  private static final int MAX_SLACKS_BEHIND = 4;

  /** {@code values} are by metric. */
  record Result(boolean held, double rate, Map<String, Double> values) {}

  private final WriteDriver.Copy copy;
  private final WritePlan plan;
  private final Duration length;
  private final List<Integer> sizes;
  private final Set<Integer> waiting;
  private final long slackNanos;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore free = new Semaphore(MAX_BULKS_IN_FLIGHT);
  private final List<CompletableFuture<?>> sent = new CopyOnWriteArrayList<>();
  private final LongSummaryStatistics visible = new LongSummaryStatistics();
  private CompletableFuture<?> pacing = CompletableFuture.completedFuture(null);
  private volatile boolean stopped;
  private long start;
  private long documents;
  private long fastestNanos = Long.MAX_VALUE;
  private long lastAnswerNanos;

  PacedWrites(WriteDriver driver, WriteDriver.Copy copy, Duration leadIn, Duration block) {
    this.copy = copy;
    plan = driver.plan();
    length = leadIn.plus(block);
    sizes = plan.bulkSizes(length);
    slackNanos = Math.max(MIN_SLACK.toNanos(), (long) (SLACK * length.toNanos()));
    waiting =
        driver
            .refreshInterval()
            .map(interval -> waitingBulks(interval, leadIn, block))
            .orElse(Set.of());
  }

  /** The last interval is left out where it can be, so that the block does not wait for them. */
  private Set<Integer> waitingBulks(Duration interval, Duration leadIn, Duration block) {
    long whole = block.dividedBy(interval);
    long intervals = Math.min(whole, Math.max(1, Math.min(MAX_WAITING_INTERVALS, whole - 1)));
    long from = leadIn.toNanos();
    int[] within =
        IntStream.range(0, sizes.size())
            .filter(
                bulk ->
                    plan.startNanos(bulk) >= from
                        && plan.startNanos(bulk) < from + intervals * interval.toNanos())
            .toArray();
    int count = Math.min(MAX_WAITING_BULKS, within.length);
    return IntStream.range(0, count)
        .mapToObj(i -> within[(int) ((long) i * within.length / count)])
        .collect(Collectors.toSet());
  }

  void start() {
    start = System.nanoTime();
    pacing = CompletableFuture.runAsync(this::pace, threads);
  }

  private void pace() {
    for (int bulk = 0; bulk < sizes.size() && !stopped; bulk++) {
      long due = start + plan.startNanos(bulk);
      for (long now = System.nanoTime(); now < due; now = System.nanoTime()) {
        LockSupport.parkNanos(due - now);
      }
      if (!waiting.contains(bulk)) {
        free.acquireUninterruptibly();
      }
      if (System.nanoTime() - due > MAX_SLACKS_BEHIND * slackNanos) {
        return;
      }
      int number = bulk;
      sent.add(CompletableFuture.runAsync(() -> write(number), threads));
    }
  }

  private void write(int bulk) {
    boolean untilVisible = waiting.contains(bulk);
    try {
      copy.write(bulk, untilVisible);
      answered(bulk, untilVisible, System.nanoTime() - start);
    } catch (RuntimeException e) {
      stopped = true;
      throw e;
    } finally {
      free.release(untilVisible ? 0 : 1);
    }
  }

  private synchronized void answered(int bulk, boolean untilVisible, long nanos) {
    documents += sizes.get(bulk);
    if (untilVisible) {
      visible.accept(nanos - plan.startNanos(bulk));
    } else {
      fastestNanos = Math.min(fastestNanos, nanos - plan.startNanos(bulk));
      lastAnswerNanos = Math.max(lastAnswerNanos, nanos);
    }
  }

  /** Waits for the writes and their merges. A write that failed is thrown here. */
  Result finish() {
    try {
      all().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    WriteDriver.Statistics statistics = copy.settle();
    if (sizes.isEmpty()) {
      return new Result(true, 0, Map.of());
    }
    // Even an idle server answers the last bulk some time after it is due.
    long elapsed = Math.max(0, lastAnswerNanos - fastestNanos);
    boolean whole = sent.size() == sizes.size();
    double seconds =
        Math.max(whole ? plan.startNanos(sizes.size()) : 1, whole ? elapsed : lastAnswerNanos)
            / 1e9;
    Map<String, Double> values = new HashMap<>();
    values.put(WriteMetrics.WRITE_RATE.name(), documents / seconds);
    values.put(WriteMetrics.MERGES.name(), statistics.mergeNanos() / seconds);
    values.put(WriteMetrics.REFRESHES.name(), statistics.refreshNanos() / seconds);
    if (visible.getCount() > 0) {
      values.put(WriteMetrics.VISIBILITY.name(), visible.getAverage());
    }
    return new Result(
        whole && elapsed <= length.toNanos() + slackNanos, documents / seconds, values);
  }

  private CompletableFuture<?> all() {
    return pacing.thenCompose(
        paced -> CompletableFuture.allOf(sent.toArray(CompletableFuture[]::new)));
  }

  /** No bulk is under way after this, so the copy can be deleted. */
  @Override
  public void close() {
    stopped = true;
    all().exceptionally(reportedByFinish -> null).join();
    threads.shutdown();
  }
}
