package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * How often a request found nothing where it was logged.
 *
 * @param share of its logged searches; null if the log has no hit counts
 * @param excused whether the experiment says that it may be empty, whatever the log says
 */
public record EmptyInLog(@Nullable Double share, boolean excused) {
  public EmptyInLog {
    if (share != null && !(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("the share must be from 0 to 1, not " + share);
    }
  }
}
