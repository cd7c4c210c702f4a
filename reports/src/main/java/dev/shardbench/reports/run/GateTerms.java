package dev.shardbench.reports.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** The conditions that a run must meet to pass a gate. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = GateTerms.Timed.class, name = "timed"),
  @JsonSubTypes.Type(value = GateTerms.Exact.class, name = "exact")
})
public sealed interface GateTerms {
  /** What the candidate is compared with, as the user named it. */
  String base();

  /**
   * No variant may be slower than its baseline, which is the same variant of the base.
   *
   * @param strict whether a check that would be undecided fails
   * @param sharedFiles data files that the base read from the work tree, since git does not keep
   *     them
   */
  record Timed(
      String base,
      boolean strict,
      List<Acceptance> accepted,
      List<CaseName> onlyInBase,
      List<CaseName> onlyInCandidate,
      List<String> sharedFiles)
      implements GateTerms {
    public Timed {
      accepted = List.copyOf(accepted);
      onlyInBase = List.copyOf(onlyInBase);
      onlyInCandidate = List.copyOf(onlyInCandidate);
      sharedFiles = List.copyOf(sharedFiles);
    }
  }

  /** Nothing is timed, and every workload must do exactly the expected work. */
  record Exact(String base, List<Work> expected) implements GateTerms {
    public Exact {
      expected = List.copyOf(expected);
    }
  }
}
