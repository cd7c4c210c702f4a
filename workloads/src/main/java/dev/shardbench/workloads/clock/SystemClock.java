package dev.shardbench.workloads.clock;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;

/** Real time, with a thread for each task. */
final class SystemClock implements Clock {
  private static final long HEAD_START_NANOS = Duration.ofMillis(20).toNanos();

  /** For each thread, since thousands are not all awake within the head start. */
  private static final long WAKING_NANOS = 250_000;

  private static final int MANY_TASKS = 512;

  @Override
  public long nanos() {
    return System.nanoTime();
  }

  @Override
  public long run(List<? extends Task> tasks) {
    CompletableFuture<Long> start = new CompletableFuture<>();
    CompletableFuture<Boolean> end = new CompletableFuture<>();
    // A thread that ends holds up the others, so none does before all are done.
    Executor ownThread =
        work ->
            new Thread(
                    () -> {
                      work.run();
                      end.join();
                    },
                    "client")
                .start();
    List<CompletableFuture<Long>> running =
        tasks.stream()
            .map(task -> CompletableFuture.supplyAsync(() -> run(task, start.join()), ownThread))
            .toList();
    if (tasks.size() > MANY_TASKS) {
      // Their new buffers would otherwise be copied in a pause among the timed calls.
      System.gc();
    }
    start.complete(nanos() + HEAD_START_NANOS + tasks.size() * WAKING_NANOS);
    try {
      CompletableFuture.allOf(running.toArray(CompletableFuture[]::new)).join();
      return running.stream().mapToLong(CompletableFuture::join).sum();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      end.complete(true);
    }
  }

  private long run(Task task, long start) {
    for (long due = Long.MIN_VALUE; due != Task.DONE; ) {
      long now = nanos() - start;
      if (now < due) {
        LockSupport.parkNanos(due - now);
      } else {
        due = task.step(now);
      }
    }
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
