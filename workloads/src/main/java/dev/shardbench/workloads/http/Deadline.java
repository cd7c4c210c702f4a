package dev.shardbench.workloads.http;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Aborts a call that outlasts its timeout. A socket's own timeout bounds only one read, so a slow
 * reply never reaches it. A deadline that is started again seldom needs a new timer task: the
 * pending one reschedules itself.
 */
public final class Deadline implements AutoCloseable {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Deadline::daemon);

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private AutoCloseable abort = () -> {};
  private @Nullable ScheduledFuture<?> check;
  private long endNanos;
  private boolean running;
  private boolean expired;

  public synchronized Deadline start(Duration timeout) {
    endNanos = System.nanoTime() + timeout.toNanos();
    running = true;
    expired = false;
    if (check == null || check.getDelay(TimeUnit.NANOSECONDS) > timeout.toNanos()) {
      schedule();
    }
    return this;
  }

  /**
   * Sets what to close if the time runs out, or has run out. It is closed on a thread of its own,
   * and a failure to close it is ignored, since the call reports the timeout.
   */
  public synchronized void onExpiry(AutoCloseable call) {
    abort = call;
    if (running && expired) {
      Callable<?> close =
          () -> {
            call.close();
            return null;
          };
      daemon(new FutureTask<>(close)).start();
    }
  }

  public synchronized boolean hasExpired() {
    return expired;
  }

  /** As if its time had run out now. */
  synchronized void expire() {
    expired |= running;
    onExpiry(abort);
  }

  /** Returns whether the call ended in time. */
  public synchronized boolean stop() {
    running = false;
    return !expired;
  }

  private synchronized void check() {
    check = null;
    if (running && System.nanoTime() - endNanos >= 0) {
      expire();
    } else if (running) {
      schedule();
    }
  }

  private void schedule() {
    cancel();
    check = TIMER.schedule(this::check, endNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void cancel() {
    if (check != null) {
      check.cancel(false);
      check = null;
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "call-deadline");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public synchronized void close() {
    running = false;
    cancel();
  }
}
