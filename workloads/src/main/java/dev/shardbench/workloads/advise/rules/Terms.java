package dev.shardbench.workloads.advise.rules;

import dev.shardbench.reports.run.Advice;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What must be known of a change before it is made.
 *
 * @param objections why it would not keep the answers, or cannot be made; it is then not tried
 * @param conditions on the data
 */
public record Terms(Set<String> objections, Set<Advice.Condition> conditions, Aim aim) {
  public static final Terms NONE = new Terms(Set.of(), Set.of(), Aim.SAME_ANSWERS);

  /** Only a change with the first aim is recommended. The others are measured, and listed apart. */
  public enum Aim {
    SAME_ANSWERS,
    OTHER_ANSWERS,
    LESS_DISK,
    UNDER_WRITES
  }

  static Terms of(Aim aim) {
    return new Terms(Set.of(), Set.of(), aim);
  }

  Terms onlyIf(boolean holds, String objection) {
    return holds ? this : and(new Terms(Set.of(objection), Set.of(), aim));
  }

  public Terms needing(Advice.Condition condition) {
    return and(new Terms(Set.of(), Set.of(condition), aim));
  }

  Terms and(Terms other) {
    Set<String> against = new LinkedHashSet<>(objections);
    against.addAll(other.objections);
    Set<Advice.Condition> needed = new LinkedHashSet<>(conditions);
    needed.addAll(other.conditions);
    return new Terms(against, needed, Collections.max(List.of(aim, other.aim)));
  }

  public boolean isDeclined() {
    return !objections.isEmpty();
  }
}
