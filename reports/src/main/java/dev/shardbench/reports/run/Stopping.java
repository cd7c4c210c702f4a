package dev.shardbench.reports.run;

/** The rule that ends an experiment's measuring, and the rounds of its first stage. */
public record Stopping(Rule rule, int rounds) {
  public enum Rule {
    FIXED_ROUNDS,
    /** What the first stage leaves undecided is measured again, in twice as many rounds. */
    TWO_STAGES,
    UNTIMED,
    /** Another program took the times. */
    IMPORTED
  }
}
