package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * The rule that ends an experiment's measuring.
 *
 * @param rounds where the rule fixes them; otherwise 0
 * @param budgetSeconds the most time for measuring until settled
 */
public record Stopping(Rule rule, int rounds, @Nullable Double budgetSeconds) {
  public enum Rule {
    /** Each comparison is measured until it is settled, or the budget ends. */
    UNTIL_SETTLED,
    FIXED_ROUNDS,
    /** What a gate's first stage left undecided got twice as many fresh rounds. */
    TWO_STAGES,
    UNTIMED,
    /** Another program took the times. */
    IMPORTED
  }
}
