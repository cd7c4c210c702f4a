package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * The rules for verdicts. They are stored in the record, so that its ratios never change.
 *
 * @param allowUndecided whether what could not be decided gives status 0
 * @param forkSpread what one fork is assumed to add to a ratio
 * @param decisiveShare the least share of an experiment's false alarms that the comparisons which
 *     decide it get
 * @param slowerCalls the ratio of a percentile needs so many calls that are slower than it
 */
public record JudgingRules(
    boolean allowUndecided,
    double forkSpread,
    double decisiveShare,
    int slowerCalls,
    Set<EarlierRule> earlier) {
  /** With no slow call among 3 / (1 − p), a percentile is below them all at 95% confidence. */
  public static final int SLOWER_CALLS = 3;

  /** A rule that an earlier release judged by, and that today's runs do not have. */
  public enum EarlierRule {
    SATURATED_TIMES_HAVE_RATIOS,
    QUICK_TIMES_ARE_JUDGED,
    /** Intervals are widened for all the comparisons of the run, in a gate too. */
    CORRECTED_FOR_THE_RUN,
    /** A gate fails on a slower verdict beyond the margin, and where there is no ratio. */
    GATE_FOLLOWS_THE_VERDICT,
    ANSWER_NOTES_HOLD_VALUES,
    /**
     * A ratio stays as its own rounds give it, also where the sides' values then do not give it.
     */
    RATIOS_STAND_ALONE
  }

  public JudgingRules {
    earlier = Collections.unmodifiableSet(new TreeSet<>(earlier));
  }

  public static JudgingRules current(boolean allowUndecided) {
    return new JudgingRules(allowUndecided, 0.015, 0.5, SLOWER_CALLS, Set.of());
  }

  public boolean has(EarlierRule rule) {
    return earlier.contains(rule);
  }
}
