package dev.shardbench.reports.run;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * Stops, kills or starts a node during a block.
 *
 * @param atMillis from the start of the timed part
 * @param node from 1
 */
public record NodeEvent(long atMillis, Action action, int node) {

  /** A node that is stopped shuts down in order, and one that is killed does not. */
  public enum Action {
    STOP,
    KILL,
    START;

    /** Its key in an experiment file. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Such as "kill node 2 at 5 s". */
  public String text() {
    String seconds = BigDecimal.valueOf(atMillis, 3).stripTrailingZeros().toPlainString();
    return action.key() + " node " + node + " at " + seconds + " s";
  }
}
