package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunRecord;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
  private static final String TOO_EMPTY =
      "too many answers are empty, so a change is not ruled out. Give it data in which it finds something or, if it is meant to find nothing, 'answers: {may_be_empty: true}'";
  private static final String UNCHECKED =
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

  /** By case, why its answers keep a gate from passing. */
  static Map<CaseName, String> unchecked(Stream<ComparisonSide> sides) {
    Map<CaseName, String> causes = new LinkedHashMap<>();
    for (ComparisonSide side : sides.toList()) {
      if (side.isTooEmpty()
          || side.measurement().answers().values().stream().anyMatch(AnswerCheck::blocksGate)) {
        causes.put(side.caseName(), whyUnchecked(side.isTooEmpty()));
      }
    }
    return causes;
  }

  static String whyUnchecked(boolean tooEmpty) {
    return tooEmpty ? TOO_EMPTY : UNCHECKED;
  }

  public boolean failed() {
    return result == Result.FAILED;
  }

  public boolean undecided() {
    return result == Result.UNDECIDED;
  }
}
