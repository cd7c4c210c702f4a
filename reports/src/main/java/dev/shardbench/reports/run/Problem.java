package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * Why a request has no usable times on a variant.
 *
 * @param message may quote a server, and so values from documents or parameters
 * @param summary the cause with no such values; empty if it cannot be stated without them
 * @param trace the stack trace of a fault in Shardbench itself
 */
public record Problem(Kind kind, String message, String summary, @Nullable String trace) {
  public enum Kind {
    FAILED,
    TIMED_OUT,
    /** No connection could be made, or it broke. */
    UNREACHABLE,
    /** The reply lacks shards, or says that it is not whole. */
    PARTIAL,
    /** The server turned the call away for having too many. */
    OVERLOADED,
    /** A fault in Shardbench itself. */
    INTERNAL,
    /** The request passed a stated limit. That is invalid too, unless it was expected. */
    REFUSED,
    /** The request finds nothing on any variant. That is bad input. */
    EMPTY;

    /** Whether it can befall any call, and so may be counted in an error rate. */
    public boolean isError() {
      return compareTo(OVERLOADED) <= 0;
    }
  }

  public Problem(Kind kind, String message, String summary) {
    this(kind, message, summary, null);
  }

  /** For a message that holds no values. */
  public Problem(Kind kind, String message) {
    this(kind, message, message);
  }
}
