package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * Why an experiment ended early. Its rounds so far give ratios, but no verdict.
 *
 * @param trace the stack trace of a fault in Shardbench itself
 */
public record Failure(Kind kind, String message, @Nullable String trace) {
  public Failure(Kind kind, String message) {
    this(kind, message, null);
  }

  public enum Kind {
    /** Bad input, or a server was unavailable. */
    INPUT,
    /** Requests failed. */
    REQUESTS,
    INTERRUPTED,
    /** A fault in Shardbench itself. */
    INTERNAL
  }
}
