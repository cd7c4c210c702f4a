package dev.shardbench.workloads.source;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The time that one whole call may take. A socket's own timeout starts again with every byte. */
final class Deadline implements AutoCloseable {
  private final CompletableFuture<Boolean> call = new CompletableFuture<>();

  @SuppressWarnings("FutureReturnValueIgnored") // It returns the future itself.
  Deadline(long millis) {
    call.completeOnTimeout(false, millis, TimeUnit.MILLISECONDS);
  }

  /** Runs {@code abort} on a thread of its own if the time runs out, or has already. */
  @SuppressWarnings("FutureReturnValueIgnored") // The caller learns the outcome from its call.
  void onExpiry(Runnable abort) {
    call.thenAccept(
        inTime -> {
          if (!inTime) {
            Thread thread = new Thread(abort, "abort-late-call");
            thread.setDaemon(true);
            thread.start();
          }
        });
  }

  boolean hasExpired() {
    return !call.getNow(true);
  }

  /** Stops the clock: from now on, {@link #hasExpired} does not change. */
  @Override
  public void close() {
    call.complete(true);
  }
}
