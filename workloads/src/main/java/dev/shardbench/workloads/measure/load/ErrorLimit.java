package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Problem;
import java.util.Locale;

/**
 * How many of a variant's calls may fail before that ends it.
 *
 * @param share 0 if the first failed call does, and 1 if none does
 */
public record ErrorLimit(double share) {
  public static final ErrorLimit NONE = new ErrorLimit(0);
  public static final ErrorLimit ANY = new ErrorLimit(1);

  public boolean counts() {
    return share > 0;
  }

  /** Of so many calls. Two standard deviations are added, so that chance seldom ends a variant. */
  long maxFailures(double calls) {
    return (long) (share * calls + 2 * Math.sqrt(share * calls));
  }

  Problem passed(long failed, long calls, Problem first) {
    String text =
        String.format(
            Locale.ROOT,
            "%,d of %,d calls failed, which is more than 'errors.at_most' allows",
            failed,
            calls);
    return new Problem(first.kind(), text + ". The first: " + first.message(), text);
  }
}
