package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.VariantRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An experiment's verdicts, over all the points of its sweep.
 *
 * @param points one, unless the experiment has a sweep
 * @param sides by point, request and variant
 * @param comparisons grouped by request, the worst request first
 * @param secondary the verdicts that are shown beside those, such as on CPU time
 * @param expectations the failed ones first
 * @param projections for each point that has a full size
 */
public record JudgedExperiment(
    List<ExperimentRun> points,
    List<ComparisonSide> sides,
    List<Comparison> comparisons,
    List<Comparison> secondary,
    List<OverallComparison> overall,
    List<CheckedExpectation> expectations,
    List<Projection> projections) {

  static JudgedExperiment of(List<ExperimentRun> points, RunRecord run) {
    boolean gate = run.gate() != null;
    boolean untimed = run.gate() instanceof GateTerms.Exact;
    List<ComparisonSide> sides = new ArrayList<>();
    List<Comparison> comparisons = new ArrayList<>();
    List<Comparison> secondary = new ArrayList<>();
    List<OverallComparison> overall = new ArrayList<>();
    List<CheckedExpectation> expectations = new ArrayList<>();
    List<Projection> projections = new ArrayList<>();
    for (ExperimentRun point : points) {
      List<ComparisonSide> own = ComparisonSide.all(point);
      List<Comparison.Pair> pairs = Comparison.pairs(own, gate);
      List<Comparison> main =
          judged(pairs.stream().filter(pair -> !pair.isSecondary()).toList(), run);
      List<Comparison> beside =
          judged(pairs.stream().filter(Comparison.Pair::isSecondary).toList(), run);
      AlignedValues aligned =
          new AlignedValues(
              own, Stream.concat(main.stream(), beside.stream()).toList(), run.rules());
      List<Comparison> shown =
          beside.stream()
              .filter(each -> each.verdict().hasValidTimes() || each.verdict() == Verdict.SATURATED)
              .map(aligned::apply)
              .toList();
      secondary.addAll(shown);
      List<Comparison> here =
          main.stream()
              .filter(each -> !untimed || each.answers().status() == AnswerCheck.Status.DIFFERENT)
              .map(aligned::apply)
              .toList();
      sides.addAll(aligned.sides());
      comparisons.addAll(here);
      overall.addAll(gate ? List.of() : OverallComparison.of(here));
      List<Comparison> all = Stream.concat(here.stream(), shown.stream()).toList();
      Optional<Projection> projection =
          Optional.ofNullable(point.fullSize())
              .map(any -> new Projection(point, aligned.sides(), all, run));
      projection.ifPresent(projections::add);
      for (Expectation each : point.expectations()) {
        CheckedExpectation checked =
            CheckedExpectation.check(
                point,
                each,
                aligned.sides(),
                projection.map(Projection::comparisons).orElse(here),
                run);
        expectations.add(projection.map(checked::at).orElse(checked));
      }
    }
    expectations.sort(Comparator.comparing(CheckedExpectation::result));
    return new JudgedExperiment(
        List.copyOf(points),
        List.copyOf(sides),
        worstRequestFirst(comparisons),
        List.copyOf(secondary),
        List.copyOf(overall),
        List.copyOf(expectations),
        List.copyOf(projections));
  }

  public Optional<Projection> projection(ExperimentRun point) {
    return projections.stream()
        .filter(each -> Objects.equals(each.point().point(), point.point()))
        .findFirst();
  }

  /**
   * What decisions and gates go by: all comparisons, each at its point's full size if that has one.
   */
  List<Comparison> deciding() {
    return Stream.concat(
            withSecondary().stream().filter(each -> each.experiment().fullSize() == null),
            projections.stream().flatMap(each -> each.comparisons().stream()))
        .toList();
  }

  /** These are corrected for each other. */
  private static List<Comparison> judged(List<Comparison.Pair> pairs, RunRecord run) {
    boolean gate = run.gate() != null;
    List<Comparison.Pair> together = new ArrayList<>();
    if (run.rules().has(JudgingRules.EarlierRule.CORRECTED_FOR_THE_RUN)) {
      run.experiments()
          .forEach(each -> together.addAll(Comparison.pairs(ComparisonSide.all(each), gate)));
    } else {
      together.addAll(pairs);
    }
    ComparisonSettings.Family family =
        ComparisonSettings.Family.of(together, gate, run.quick(), run.rules());
    return pairs.stream().map(pair -> pair.judged(family)).toList();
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
    Comparator<Comparison> order =
        Comparator.<Comparison>comparingInt(each -> requests.indexOf(each.request()))
            .thenComparingInt(each -> each.variant().requestRun().metrics().indexOf(each.metric()))
            .thenComparingInt(each -> pairs.indexOf(each.pair()));
    return comparisons.stream().sorted(order).toList();
  }

  /** The secondary verdicts on this comparison's sides, if it is the first on them. */
  public List<Comparison> beside(Comparison main) {
    Metric first =
        main.variant().requestRun().metrics().stream()
            .filter(each -> each.use() == Metric.Use.GATED || each.use() == Metric.Use.COMPARED)
            .findFirst()
            .orElse(Metric.TIME);
    return secondary.stream()
        .filter(each -> main.metric().equals(first) && each.pair().equals(main.pair()))
        .filter(each -> each.variant().caseName().equals(main.variant().caseName()))
        .toList();
  }

  /** The comparisons, and then the secondary ones. */
  public List<Comparison> withSecondary() {
    return Stream.concat(comparisons.stream(), secondary.stream()).toList();
  }

  /** The first point, which has the name, title and settings that all share. */
  public ExperimentRun first() {
    return points.get(0);
  }

  public ExperimentRun last() {
    return points.get(points.size() - 1);
  }

  /** Those of every point, so a name comes once for each point. */
  public Stream<VariantRun> variants() {
    return points.stream().flatMap(point -> point.variants().stream());
  }

  public List<ComparisonSide> sides(ExperimentRun point) {
    return sides.stream()
        .filter(side -> Objects.equals(side.experiment().point(), point.point()))
        .toList();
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
        || sides.stream().anyMatch(side -> side.failed() || side.wasNeverTimed())
        || comparisons.stream().anyMatch(comparison -> comparison.verdict() == Verdict.INVALID);
  }
}
