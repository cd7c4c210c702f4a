package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * How often a request found nothing where it was logged.
 *
 * @param share of its logged searches; null if the log has no hit counts
 * @param excused whether the experiment says that it may be empty, whatever the log says
 */
public record EmptyInLog(@Nullable Double share, boolean excused) {
  /** A replay must find something at least this share as often as the logged searches did. */
  private static final double MIN_SHARE_OF_LOGGED = 0.4;

  /** The same of all its calls, if the log has no hit counts. */
  private static final double MIN_SHARE_OF_CALLS = 0.1;

  public EmptyInLog {
    if (share != null && !(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("the share must be from 0 to 1, not " + share);
    }
  }

  /** Whether a replay with this share of empty answers says nothing of the logged searches. */
  boolean rulesOut(double emptyShare) {
    double needed = share == null ? MIN_SHARE_OF_CALLS : MIN_SHARE_OF_LOGGED * (1 - share);
    return !excused && 1 - emptyShare < needed;
  }
}
