package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.targets.CallException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Sends calls from several clients at once. At a rate, each call has a planned start and its
 * latency runs from there, so a stall counts against every call that it held up. No call is
 * retried.
 */
final class TrafficDriver {
  /** A run that has fallen behind is cut off at this multiple of its planned length. */
  private static final int OVERRUN = 2;

  /** Hears of each call, on its client's thread. */
  interface Listener {
    void called(int call, long latencyNanos, long serviceNanos);
  }

  private final long lengthNanos;
  private final long @Nullable [] plannedNanos;
  private final Listener listener;
  private final AtomicInteger next = new AtomicInteger();
  private final Histogram lateness = new ConcurrentHistogram(2);
  private final LongAdder cpuNanos = new LongAdder();
  private volatile boolean stopped;

  /** With no planned starts, each client sends its next call as soon as the last is answered. */
  TrafficDriver(Duration length, long @Nullable [] plannedNanos, Listener listener) {
    this.lengthNanos = length.toNanos();
    this.plannedNanos = plannedNanos;
    this.listener = listener;
  }

  /** Planned starts at {@code rate} calls a second, evenly spaced or as a Poisson process. */
  static long[] plan(Duration length, double rate, boolean poisson, Random random) {
    int calls = (int) Math.max(1, Math.round(rate * length.toNanos() / 1e9));
    // Given their number, the arrivals of a Poisson process are uniform over the period.
    return IntStream.range(0, calls)
        .mapToDouble(call -> poisson ? random.nextDouble() : (double) call / calls)
        .mapToLong(share -> (long) (share * length.toNanos()))
        .sorted()
        .toArray();
  }

  /**
   * Returns the nanoseconds until the last answer.
   *
   * @param clients each makes the call of the given number and returns its service time
   */
  long run(List<IntToLongFunction> clients) {
    ExecutorService threads = Executors.newFixedThreadPool(clients.size());
    try {
      CompletableFuture<Long> start = new CompletableFuture<>();
      CompletableFuture<?>[] running =
          clients.stream()
              .map(client -> CompletableFuture.runAsync(() -> drive(client, start.join()), threads))
              .toArray(CompletableFuture[]::new);
      // Leaves time for every thread to be waiting when the first call is due.
      start.complete(System.nanoTime() + Duration.ofMillis(20).toNanos());
      CompletableFuture.allOf(running).join();
      return System.nanoTime() - start.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CallException cause ? cause : e;
    } finally {
      threads.shutdown();
    }
  }

  /** No call is begun after this. */
  void stop() {
    stopped = true;
  }

  /** For each call, how long it was due while its client had no call to wait for. */
  Histogram lateness() {
    return lateness;
  }

  /** Of the clients' threads. */
  long cpuNanos() {
    return cpuNanos.sum();
  }

  private void drive(IntToLongFunction client, long start) {
    long end = start + (plannedNanos == null ? lengthNanos : OVERRUN * lengthNanos);
    long free = start;
    try {
      do {
        int call = next.getAndIncrement();
        if (plannedNanos != null && call >= plannedNanos.length) {
          return;
        }
        long planned = start + (plannedNanos == null ? 0 : plannedNanos[call]);
        long now = System.nanoTime();
        for (; now < planned && !stopped; now = System.nanoTime()) {
          LockSupport.parkNanos(planned - now);
        }
        if (stopped) {
          return;
        }
        long service = client.applyAsLong(call);
        lateness.recordValue(Math.max(0, now - Math.max(planned, free)));
        free = now + service;
        listener.called(call, (plannedNanos == null ? 0 : now - planned) + service, service);
      } while (System.nanoTime() < end);
    } catch (RuntimeException e) {
      stop();
      throw e;
    } finally {
      cpuNanos.add(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
    }
  }
}
