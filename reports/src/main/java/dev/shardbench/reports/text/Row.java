package dev.shardbench.reports.text;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.Outcome;
import dev.shardbench.reports.verdict.Overall;
import dev.shardbench.reports.verdict.Side;
import java.util.List;
import java.util.stream.Stream;

/**
 * One line of the table of results, as the console and Markdown both show it.
 *
 * @param why the reason and the caveats
 */
record Row(
    String request,
    String variant,
    String baseline,
    String system,
    String value,
    String baselineValue,
    String result,
    String why) {

  static List<Row> all(JudgedExperiment experiment) {
    Footnotes footnotes = Footnotes.of(experiment);
    return Stream.of(
            experiment.comparisons().stream().map(comparison -> of(comparison, footnotes)),
            experiment.overall().stream().map(Row::of),
            Findings.uncompared(experiment).stream().map(Row::of))
        .flatMap(rows -> rows)
        .toList();
  }

  private static Row of(Comparison comparison, Footnotes footnotes) {
    boolean timed = comparison.verdict().trustsTimes();
    return new Row(
        Wording.subject(comparison) + Wording.at(comparison.experiment()),
        comparison.variant().name(),
        comparison.baseline().name(),
        Wording.systems(comparison),
        timed ? Numbers.value(comparison.variant(), comparison.metric()) : "",
        timed ? Numbers.value(comparison.baseline(), comparison.metric()) : "",
        result(comparison.outcome()),
        Wording.join("; ", Reasons.of(comparison), footnotes.beside(comparison)));
  }

  private static Row of(Overall overall) {
    return new Row(
        "overall (" + overall.requests() + " requests)" + Wording.at(overall.experiment()),
        overall.variant().name(),
        overall.baseline().name(),
        Wording.systems(overall.variant(), overall.baseline()),
        "",
        "",
        result(overall.outcome()),
        Wording.advice(overall.outcome()));
  }

  private static Row of(Side side) {
    return new Row(
        Wording.request(side),
        side.name(),
        "",
        side.setup().system(),
        Numbers.value(side, Metric.TIME),
        "",
        "not compared",
        side.problem().or(() -> LoadWording.saturation(side)).orElse(""));
  }

  List<String> cells() {
    return List.of(request, variant, baseline, system, value, baselineValue, result, why);
  }

  private static String result(Outcome outcome) {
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
