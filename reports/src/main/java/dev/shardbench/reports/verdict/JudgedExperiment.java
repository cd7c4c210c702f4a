package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An experiment's verdicts, over all the points of its sweep.
 *
 * @param points one, unless the experiment has a sweep
 * @param comparisons grouped by request, the worst request first
 * @param secondary the verdicts that are shown beside those, such as on CPU time
 * @param expectations the failed ones first
 */
public record JudgedExperiment(
    List<ExperimentRun> points,
    List<Comparison> comparisons,
    List<Comparison> secondary,
    List<OverallComparison> overall,
    List<CheckedExpectation> expectations) {

  static JudgedExperiment of(List<ExperimentRun> points, RunRecord run) {
    boolean gate = run.gate() != null;
    boolean untimed = run.gate() instanceof GateTerms.Exact;
    List<Comparison> comparisons = new ArrayList<>();
    List<Comparison> secondary = new ArrayList<>();
    List<OverallComparison> overall = new ArrayList<>();
    List<CheckedExpectation> expectations = new ArrayList<>();
    for (ExperimentRun point : points) {
      Map<Boolean, List<Comparison.Pair>> pairs =
          Comparison.pairs(point, gate).stream()
              .collect(Collectors.partitioningBy(Comparison.Pair::isSecondary));
      List<Comparison.Pair> main = requireNonNull(pairs.get(false));
      List<Comparison.Pair> beside = requireNonNull(pairs.get(true));
      int together =
          run.rules().format1()
              ? run.experiments().stream()
                  .mapToInt(each -> Comparison.pairs(each, gate).size())
                  .sum()
              : main.size();
      Comparison.all(
              beside, new ComparisonSettings.Family(beside.size(), gate, run.quick(), run.rules()))
          .stream()
          .filter(each -> each.verdict().hasValidTimes() || each.verdict() == Verdict.SATURATED)
          .forEach(secondary::add);
      List<Comparison> here =
          Comparison.all(
                  main, new ComparisonSettings.Family(together, gate, run.quick(), run.rules()))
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
        List.copyOf(secondary),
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

  /** The secondary verdicts on this comparison's sides, if it is the first on them. */
  public List<Comparison> beside(Comparison main) {
    Metric first =
        main.variant().requestRun().metrics().stream()
            .filter(each -> each.use() == Metric.Use.GATED || each.use() == Metric.Use.COMPARED)
            .findFirst()
            .orElse(Metric.TIME);
    return secondary.stream()
        .filter(
            each ->
                main.metric().is(first)
                    && each.pair().equals(main.pair())
                    && each.variant().workload().equals(main.variant().workload()))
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
