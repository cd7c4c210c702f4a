package dev.shardbench.engine.load;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOUtils;

/** Runs tasks on a fixed pool with no queue, and rethrows the earliest task's failure. */
final class BoundedExecutor implements AutoCloseable {

  private final ExecutorService threads;
  private final Semaphore idle;
  private final Queue<Future<?>> unchecked = new ArrayDeque<>();

  BoundedExecutor(int count) {
    idle = new Semaphore(count);
    threads =
        Executors.newFixedThreadPool(
            count,
            task -> {
              Thread thread = new Thread(task, "shardbench-load");
              thread.setDaemon(true);
              return thread;
            });
  }

  /** Starts a task as soon as a thread is idle. */
  void start(IORunnable task) throws IOException {
    while (!unchecked.isEmpty() && unchecked.element().isDone()) {
      awaitEarliest();
    }
    idle.acquireUninterruptibly();
    unchecked.add(
        threads.submit(
            () -> {
              try {
                task.run();
                return true;
              } finally {
                idle.release();
              }
            }));
  }

  void awaitAll() throws IOException {
    while (!unchecked.isEmpty()) {
      awaitEarliest();
    }
  }

  /** A task that failed stays first in the queue, so that every later call fails too. */
  private void awaitEarliest() throws IOException {
    try {
      unchecked.element().get();
      unchecked.poll();
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("loading was interrupted");
    }
  }

  /** Waits for the running tasks, whose files are about to be removed. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      threads.awaitTermination(1, TimeUnit.DAYS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
