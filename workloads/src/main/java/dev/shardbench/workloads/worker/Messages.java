package dev.shardbench.workloads.worker;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Words a failure for a user. */
public final class Messages {
  private Messages() {}

  /** Our own exceptions are written for users. Any other is named too, to be reported. */
  public static String of(Throwable thrown) {
    if (thrown instanceof UncheckedIOException && thrown.getCause() != null) {
      return thrown.getMessage() + ": " + thrown.getCause().getMessage();
    }
    boolean ours = thrown.getClass().getName().startsWith("dev.shardbench.");
    return ours || thrown instanceof IOException
        ? String.valueOf(thrown.getMessage())
        : "unexpected " + thrown;
  }
}
