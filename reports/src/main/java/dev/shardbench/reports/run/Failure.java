package dev.shardbench.reports.run;

/** Why an experiment ended early. Its rounds so far are shown, but give no verdict. */
public record Failure(Kind kind, String message) {
  public enum Kind {
    /** Bad input, or a server was unavailable. */
    INPUT,
    /** Requests failed. */
    REQUESTS,
    INTERRUPTED
  }
}
