package dev.shardbench.reports.text;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.OverallComparison;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
    ValueColumns values = ValueColumns.of(experiment);
    return Stream.concat(
            experiment.comparisons().stream()
                .map(
                    comparison ->
                        of(
                            comparison,
                            MetricWording.beside(experiment, comparison),
                            values,
                            footnotes)),
            experiment.overall().stream().map(SummaryRow::of))
        .toList();
  }

  private static SummaryRow of(
      Comparison comparison, String beside, ValueColumns values, Footnotes footnotes) {
    return new SummaryRow(
        Wording.subject(comparison) + Wording.at(comparison.experiment()),
        comparison.variant().name(),
        comparison.baseline().name(),
        Wording.systems(comparison),
        values.value(comparison, comparison.variant()),
        values.value(comparison, comparison.baseline()),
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
    return Wording.withRange(Wording.estimate(outcome), outcome);
  }

  /**
   * The conditions that all variants share, and then each one's own; under a sweep, those of its
   * last point.
   */
  static List<String> conditions(JudgedExperiment experiment) {
    ExperimentRun last = experiment.last();
    Map<String, List<String>> own = new LinkedHashMap<>();
    last.variants()
        .forEach(
            variant ->
                own.put(
                    variant.name(),
                    Stream.concat(
                            Stream.of(variant.system()),
                            Wording.conditionList(last, variant).stream())
                        .collect(Collectors.toCollection(ArrayList::new))));
    List<String> lines = new ArrayList<>();
    if (own.size() > 1) {
      List<String> shared =
          own.values().iterator().next().stream()
              .filter(part -> own.values().stream().allMatch(parts -> parts.contains(part)))
              .toList();
      own.values().forEach(parts -> parts.removeAll(shared));
      lines.add(
          shared.isEmpty() ? "" : "All" + Wording.at(last) + ": " + String.join(" · ", shared));
    }
    own.forEach(
        (name, parts) ->
            lines.add(
                parts.isEmpty() ? "" : name + Wording.at(last) + ": " + String.join(" · ", parts)));
    return lines.stream().filter(line -> !line.isEmpty()).toList();
  }
}
