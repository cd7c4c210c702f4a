package dev.shardbench.workloads.http;

import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** What to do when something between us and a server says that it got no answer. */
public final class Gateway {
  private static final int MAX_ATTEMPTS = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private Gateway() {}

  public static boolean failed(int status) {
    return status >= 502 && status <= 504;
  }

  /**
   * Pauses and returns true if the attempt with this number, from 1, is to be made again. All
   * pauses take 8 seconds.
   */
  public static boolean awaitRetry(int status, int attempt) {
    boolean again = failed(status) && attempt < MAX_ATTEMPTS && !Scratch.isJvmStopping();
    if (again) {
      LockSupport.parkNanos(FIRST_PAUSE.toNanos() << (attempt - 1));
    }
    return again;
  }

  /** For a call that does no harm if it arrives twice. */
  public static <T> T retrying(Supplier<T> call) {
    for (int attempt = 1; ; attempt++) {
      try {
        return call.get();
      } catch (ServerException e) {
        if (!awaitRetry(e.status(), attempt)) {
          throw e;
        }
      }
    }
  }
}
