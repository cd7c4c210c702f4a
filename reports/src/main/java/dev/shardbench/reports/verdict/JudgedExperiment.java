package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * An experiment's verdicts, over all the points of its sweep.
 *
 * @param points one, unless the experiment has a sweep
 * @param comparisons grouped by request, the worst request first
 * @param expectations the failed ones first
 */
public record JudgedExperiment(
    List<ExperimentRun> points,
    List<Comparison> comparisons,
    List<OverallComparison> overall,
    List<CheckedExpectation> expectations) {

  static JudgedExperiment of(List<ExperimentRun> points, RunRecord run) {
    boolean gate = run.gate() != null;
    boolean untimed = run.gate() instanceof GateTerms.Exact;
    List<Comparison> comparisons = new ArrayList<>();
    List<OverallComparison> overall = new ArrayList<>();
    List<CheckedExpectation> expectations = new ArrayList<>();
    for (ExperimentRun point : points) {
      int together =
          (run.rules().format1() ? run.experiments() : List.of(point))
              .stream().mapToInt(each -> Comparison.pairs(each, gate).size()).sum();
      List<Comparison> here =
          Comparison.all(
                  point, new ComparisonSettings.Family(together, gate, run.quick(), run.rules()))
              .stream()
              .filter(each -> !untimed || each.answers().status() == AnswerCheck.Status.DIFFERENT)
              .toList();
      comparisons.addAll(here);
      overall.addAll(gate ? List.of() : OverallComparison.of(here));
      point
          .expectations()
          .forEach(e -> expectations.add(CheckedExpectation.check(point, e, here, run)));
    }
    expectations.sort(Comparator.comparing(CheckedExpectation::result));
    return new JudgedExperiment(
        List.copyOf(points),
        worstRequestFirst(comparisons),
        List.copyOf(overall),
        List.copyOf(expectations));
  }

  /**
   * Within a request and metric the variants keep their order, each with its sweep points together.
   */
  private static List<Comparison> worstRequestFirst(List<Comparison> comparisons) {
    List<String> requests =
        comparisons.stream()
            .sorted(Comparator.comparing(Comparison::outcome, ComparisonOutcome.WORST_FIRST))
            .map(Comparison::request)
            .distinct()
            .toList();
    List<List<String>> pairs = comparisons.stream().map(Comparison::pair).distinct().toList();
    return comparisons.stream()
        .sorted(
            Comparator.<Comparison>comparingInt(each -> requests.indexOf(each.request()))
                .thenComparingInt(
                    each -> each.variant().requestRun().metrics().indexOf(each.metric()))
                .thenComparingInt(each -> pairs.indexOf(each.pair())))
        .toList();
  }

  /** The first point, which has the name, title and settings that all share. */
  public ExperimentRun first() {
    return points.get(0);
  }

  public ExperimentRun last() {
    return points.get(points.size() - 1);
  }

  public List<ComparisonSide> sides() {
    return points.stream().flatMap(point -> ComparisonSide.all(point).stream()).toList();
  }

  /** The names of the requests, worst first, then those that were compared with nothing. */
  public List<String> requests() {
    return Stream.concat(
            comparisons.stream().map(Comparison::request),
            sides().stream().map(ComparisonSide::request))
        .distinct()
        .toList();
  }

  boolean endedBy(Failure.Kind kind) {
    return points.stream()
        .flatMap(point -> Stream.ofNullable(point.failure()))
        .anyMatch(failure -> failure.kind() == kind);
  }

  boolean invalid() {
    return endedBy(Failure.Kind.REQUESTS)
        || sides().stream().anyMatch(ComparisonSide::failed)
        || comparisons.stream().anyMatch(comparison -> comparison.verdict() == Verdict.INVALID);
  }
}
