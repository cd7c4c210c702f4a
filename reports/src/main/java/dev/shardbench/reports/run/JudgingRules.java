package dev.shardbench.reports.run;

/**
 * The rules for verdicts. They are stored in the record, so that its status never changes.
 *
 * @param allowUndecided whether what could not be decided gives status 0
 * @param format1 whether it was first stored in format 1, whose rules gave saturated latencies a
 *     ratio, judged time ratios in a quick run, passed more in a gate, corrected for the whole run
 *     and widened no interval for loads
 */
public record JudgingRules(boolean allowUndecided, boolean format1) {
  public static JudgingRules current(boolean allowUndecided) {
    return new JudgingRules(allowUndecided, false);
  }
}
