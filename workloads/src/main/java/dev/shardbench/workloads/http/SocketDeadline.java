package dev.shardbench.workloads.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a socket when a call on it outlasts its timeout. A socket's own timeout bounds only one
 * read, so a reply that drips never meets it. Most calls cost no scheduling: a pending check moves
 * itself on to the latest deadline.
 */
final class SocketDeadline implements Closeable {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1,
          task -> {
            Thread thread = new Thread(task, "socket-deadlines");
            thread.setDaemon(true);
            return thread;
          });

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private final Socket socket;
  private @Nullable ScheduledFuture<?> check;
  private Duration timeout = Duration.ZERO;
  private long deadline;
  private boolean running;
  private boolean passed;

  SocketDeadline(Socket socket) {
    this.socket = socket;
  }

  synchronized void start(Duration limit) {
    timeout = limit;
    deadline = System.nanoTime() + limit.toNanos();
    running = true;
    if (check == null || check.getDelay(TimeUnit.NANOSECONDS) > limit.toNanos()) {
      schedule();
    }
  }

  synchronized void stop() {
    running = false;
  }

  synchronized boolean hasPassed() {
    return passed;
  }

  /** A timeout, if that is what closed the socket. */
  synchronized IOException explain(IOException failure) {
    return passed
        ? new SocketTimeoutException(
            "no whole answer within the timeout of " + timeout.toMillis() + " ms")
        : failure;
  }

  private void schedule() {
    cancel();
    check = TIMER.schedule(this::check, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void cancel() {
    if (check != null) {
      check.cancel(false);
      check = null;
    }
  }

  private synchronized @Nullable Void check() throws IOException {
    cancel();
    if (running && System.nanoTime() - deadline >= 0) {
      passed = true;
      socket.close();
    } else if (running) {
      schedule();
    }
    return null;
  }

  @Override
  public synchronized void close() throws IOException {
    running = false;
    cancel();
    socket.close();
  }
}
