package dev.shardbench.reports.run;

/** Why a request has no usable times on a variant. */
public record Problem(Kind kind, String message) {
  public enum Kind {
    FAILED,
    /** The request passed a stated limit. That is invalid too, unless it was expected. */
    REFUSED
  }
}
