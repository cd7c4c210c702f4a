package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one workload fared in a gate.
 *
 * @param comparison with the base, if times were compared
 * @param differences in anything but time, in words
 * @param accepted the file's reason, where that spared it from failing
 */
public record GateCheck(
    Workload workload,
    Result result,
    @Nullable Comparison comparison,
    List<String> differences,
    @Nullable String accepted) {
  public enum Result {
    FAILED,
    ACCEPTED,
    /** A slowdown beyond the margin was neither shown nor ruled out. */
    UNDECIDED,
    PASSED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static List<GateCheck> all(RunRecord run, List<JudgedExperiment> experiments) {
    Stream<GateCheck> checks = Stream.empty();
    if (run.gate() instanceof GateTerms.Timed terms) {
      checks = new TimedGate(terms).checks(experiments);
    } else if (run.gate() instanceof GateTerms.Exact terms) {
      checks = ExactGate.checks(terms, run);
    }
    return checks.sorted(Comparator.comparing(GateCheck::result)).toList();
  }

  public boolean failed() {
    return result == Result.FAILED;
  }
}
