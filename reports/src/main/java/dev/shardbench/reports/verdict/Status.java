package dev.shardbench.reports.verdict;

/** How a run ended. Where several apply, the first wins. */
public enum Status {
  /** A fault in Shardbench itself. */
  INTERNAL_FAULT(5),
  BAD_INPUT(2),
  /** Some requests find nothing. The others were measured. */
  EMPTY_REQUESTS(2),
  /** An index or setting could not be removed from an existing cluster. */
  LEFTOVERS(2),
  INVALID(3),
  INTERRUPTED(130),
  GATE_FAILED(1),
  EXPECTATION_FAILED(1),
  /** A gate, or an expectation on what was timed, could not be decided. */
  UNDECIDED(4),
  PASSED(0);

  private final int code;

  Status(int code) {
    this.code = code;
  }

  /** The exit status of the process. */
  public int code() {
    return code;
  }
}
