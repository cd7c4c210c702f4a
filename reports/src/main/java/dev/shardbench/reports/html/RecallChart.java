package dev.shardbench.reports.html;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.html.HtmlTable.Heading;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Time against the share of the baseline's hits that each variant finds, over a sweep. Against
 * exact neighbours, that is recall.
 */
final class RecallChart {
  private RecallChart() {}

  /** Empty unless some variant ranks the hits differently. */
  static Optional<Figure> of(JudgedExperiment experiment, String request) {
    List<Comparison> measured =
        experiment.comparisons().stream()
            .filter(
                each ->
                    each.request().equals(request)
                        && each.metric().equals(Metric.TIME)
                        && each.verdict().hasValidTimes())
            .filter(
                each ->
                    each.answers().status() == AnswerCheck.Status.SIMILAR
                        || each.answers().status() == AnswerCheck.Status.EQUAL)
            .filter(
                each ->
                    each.baseline().name().equals(each.variant().variantRun().baselines().get(0)))
            .toList();
    if (measured.stream().allMatch(each -> each.answers().overlap() == null)) {
      return Optional.empty();
    }
    Map<String, Column> byVariant = new LinkedHashMap<>();
    Map<List<?>, String> cells = new HashMap<>();
    List<Double> recalls = new ArrayList<>();
    for (Comparison each : measured) {
      for (ComparisonSide side : List.of(each.baseline(), each.variant())) {
        double recall =
            side.name().equals(each.baseline().name())
                ? 1
                : requireNonNullElse(each.answers().overlap(), 1.0);
        List<?> place = List.of(requireNonNull(each.experiment().point()), side.name());
        if (cells.putIfAbsent(
                place, Numbers.value(side, Metric.TIME) + " at " + Numbers.share(recall))
            == null) {
          byVariant
              .computeIfAbsent(
                  side.name(), name -> new Column(Heading.of(experiment, side.variantRun())))
              .values()
              .put(recalls.size(), side.value(Metric.TIME).orElseThrow());
          recalls.add(Math.rint(1000 * recall) / 10);
        }
      }
    }
    List<Column> columns = List.copyOf(byVariant.values());
    List<SweepPoint> points =
        experiment.points().stream().map(each -> requireNonNull(each.point())).toList();
    List<List<String>> rows =
        points.stream()
            .map(
                point ->
                    HtmlTable.row(
                        Wording.value(point),
                        List.copyOf(byVariant.keySet()),
                        name -> cells.getOrDefault(List.of(point, name), Numbers.NONE)))
            .toList();
    Plot plot =
        Figure.Quantity.of("Time per call", Metric.Unit.NANOSECONDS)
            .plot(Plot.Kind.LINES, "Recall (%)", new Plot.Axis.Scaled(recalls), columns);
    return Optional.of(
        new Figure(
            request + ": time against recall",
            "Recall is the share of the baseline's hits that a variant returns.",
            plot,
            HtmlTable.ofVariants(
                points.get(0).setting(), columns.stream().map(Column::heading).toList(), rows)));
  }
}
