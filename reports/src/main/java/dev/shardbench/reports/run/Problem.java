package dev.shardbench.reports.run;

/**
 * Why a request has no usable times on a variant.
 *
 * @param message may quote a server, and so values from documents or parameters
 * @param summary the cause with no such values; empty if it cannot be stated without them
 */
public record Problem(Kind kind, String message, String summary) {
  public enum Kind {
    FAILED,
    /** The request passed a stated limit. That is invalid too, unless it was expected. */
    REFUSED,
    /** The request finds nothing on any variant. That is bad input. */
    EMPTY
  }

  /** For a message that holds no values. */
  public Problem(Kind kind, String message) {
    this(kind, message, message);
  }
}
