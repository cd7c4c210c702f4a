package dev.shardbench.workloads.advise.rules;

import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One thing to try.
 *
 * @param subject of one rule's changes with the same subject, only one can be made
 * @param text what to do, with no value from a search
 * @param requests those that it may speed up
 * @param edit makes it, also on a setup that other changes have altered
 */
public record Change(
    Rule.About rule,
    String subject,
    String text,
    Set<String> requests,
    UnaryOperator<Setup> edit,
    Terms terms) {
  public boolean needsReindex() {
    return rule.kind() != Rule.Kind.REWRITES;
  }

  /** The requests whose times it may change. */
  public Set<String> affected(Setup setup) {
    return rule.kind().compareTo(Rule.Kind.SETTINGS) < 0 ? requests : setup.requests().keySet();
  }

  public boolean excludes(Change other) {
    return rule.equals(other.rule) && subject.equals(other.subject);
  }
}
