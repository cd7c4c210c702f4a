package dev.shardbench.reports.text;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.OverallComparison;
import java.util.List;
import java.util.stream.Stream;

/**
 * One line of the table of results, as the console and Markdown both show it.
 *
 * @param beside the secondary verdicts
 * @param why the reason and the caveats
 */
record SummaryRow(
    String request,
    String variant,
    String baseline,
    String system,
    String value,
    String baselineValue,
    String result,
    String beside,
    String why) {

  static List<SummaryRow> all(JudgedExperiment experiment) {
    Footnotes footnotes = Footnotes.of(experiment);
    return Stream.concat(
            experiment.comparisons().stream()
                .map(
                    comparison ->
                        of(comparison, MetricWording.beside(experiment, comparison), footnotes)),
            experiment.overall().stream().map(SummaryRow::of))
        .toList();
  }

  private static SummaryRow of(Comparison comparison, String beside, Footnotes footnotes) {
    boolean timed = comparison.verdict().hasValidTimes();
    return new SummaryRow(
        Wording.subject(comparison) + Wording.at(comparison.experiment()),
        comparison.variant().name(),
        comparison.baseline().name(),
        Wording.systems(comparison),
        timed ? Numbers.value(comparison, comparison.variant()) : "",
        timed ? Numbers.value(comparison, comparison.baseline()) : "",
        result(comparison.outcome()),
        beside,
        Wording.join("; ", Reasons.of(comparison), footnotes.beside(comparison)));
  }

  private static SummaryRow of(OverallComparison overall) {
    return new SummaryRow(
        "overall (" + overall.requests() + " requests)" + Wording.at(overall.experiment()),
        overall.variant().name(),
        overall.baseline().name(),
        Wording.systems(overall.variant(), overall.baseline()),
        "",
        "",
        result(overall.outcome()),
        "",
        Wording.advice(overall.outcome()));
  }

  List<String> cells() {
    return List.of(
        request,
        variant,
        baseline,
        system,
        value,
        baselineValue,
        Wording.join("; ", result, beside),
        why);
  }

  private static String result(ComparisonOutcome outcome) {
    return Wording.withRange(Wording.result(outcome), outcome);
  }

  /** Each variant's system and conditions; under a sweep, those of its last point. */
  static List<String> conditions(JudgedExperiment experiment) {
    ExperimentRun last = experiment.last();
    return last.variants().stream()
        .map(
            variant ->
                variant.name()
                    + Wording.at(last)
                    + ": "
                    + Wording.join(" · ", variant.system(), Wording.conditions(last, variant)))
        .toList();
  }
}
