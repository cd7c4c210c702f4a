package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A gate's result for one request on one variant.
 *
 * @param comparison with the base, if times were compared
 * @param differences in anything but time, and what is not ruled out, in words
 * @param accepted the reason given under 'accept', if that kept it from failing
 */
public record GateCheck(
    CaseName caseName,
    Result result,
    @Nullable Comparison comparison,
    List<String> differences,
    @Nullable String accepted) {
  static final String UNCHECKED =
      "the answers could not be checked, so a change in them is not ruled out. To gate without that check, give the request 'answers: {may_differ: REASON}'";

  public enum Result {
    FAILED,
    ACCEPTED,
    /** A slowdown beyond the margin, or a change of answers, was neither shown nor ruled out. */
    UNDECIDED,
    PASSED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static List<GateCheck> all(RunRecord run, List<JudgedExperiment> experiments) {
    Stream<GateCheck> checks = Stream.empty();
    if (run.gate() instanceof GateTerms.Timed terms) {
      checks = new TimedGate(terms, run.rules()).checks(experiments);
    } else if (run.gate() instanceof GateTerms.Exact terms) {
      checks =
          ExactGate.checks(terms, run, experiments.stream().flatMap(each -> each.sides().stream()));
    }
    return checks.sorted(Comparator.comparing(GateCheck::result)).toList();
  }

  /** The cases whose answers keep a gate from passing. */
  static Stream<CaseName> unchecked(Stream<ComparisonSide> sides) {
    return sides
        .filter(
            side ->
                side.measurement().answers().values().stream().anyMatch(AnswerCheck::blocksGate))
        .map(ComparisonSide::caseName);
  }

  public boolean failed() {
    return result == Result.FAILED;
  }

  public boolean undecided() {
    return result == Result.UNDECIDED;
  }
}
