package dev.shardbench.reports.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a variant's answers compared with one baseline's.
 *
 * @param notes hold no values from documents or parameters
 * @param overlap for a similar answer: the mean share of the baseline's hits that the variant has
 * @param mayDiffer whether the experiment allows answers that differ or cannot be checked
 */
public record AnswerCheck(
    Status status,
    List<Difference> differences,
    List<String> notes,
    @Nullable Double overlap,
    boolean mayDiffer) {
  /** From worst to best. */
  public enum Status {
    DIFFERENT,
    /** Some part of the answers could not be compared. */
    NOT_CHECKED,
    /** The hits are ranked differently, where they may be. The rest is equal. */
    SIMILAR,
    EQUAL
  }

  public AnswerCheck {
    differences = List.copyOf(differences);
    notes = List.copyOf(notes);
  }

  public AnswerCheck(Status status, List<Difference> differences, List<String> notes) {
    this(status, differences, notes, null, false);
  }

  /** Whether the answers are unchecked and may not differ, which keeps a gate from passing. */
  public boolean blocksGate() {
    return status == Status.NOT_CHECKED && !mayDiffer;
  }
}
