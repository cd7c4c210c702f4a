package dev.shardbench.reports.run;

import java.util.List;

/**
 * Everything that one run observed.
 *
 * @param shardbench the version that made the run
 * @param started an ISO 8601 instant
 * @param command the command that repeats the run
 */
public record RunRecord(
    int formatVersion,
    String shardbench,
    String started,
    long seed,
    boolean quick,
    String command,
    Machine machine,
    List<ExperimentRun> experiments) {
  /** The format that this version writes, and the newest that it reads. */
  public static final int FORMAT_VERSION = 1;

  public RunRecord {
    experiments = List.copyOf(experiments);
  }
}
