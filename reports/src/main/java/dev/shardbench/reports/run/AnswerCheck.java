package dev.shardbench.reports.run;

import java.util.List;

/** How a variant's answers compared with one baseline's. */
public record AnswerCheck(Status status, List<Difference> differences, List<String> notes) {
  public enum Status {
    EQUAL,
    DIFFERENT,
    NOT_CHECKED
  }

  public AnswerCheck {
    differences = List.copyOf(differences);
    notes = List.copyOf(notes);
  }
}
