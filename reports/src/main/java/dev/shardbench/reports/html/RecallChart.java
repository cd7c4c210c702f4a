package dev.shardbench.reports.html;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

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
            .filter(each -> each.request().equals(request) && hasRecall(each))
            .toList();
    if (measured.stream().allMatch(each -> each.answers().overlap() == null)) {
      return Optional.empty();
    }
    Map<String, Column> byVariant = new LinkedHashMap<>();
    Map<List<?>, String> cells = new HashMap<>();
    List<Double> recalls = new ArrayList<>();
    for (Comparison each : measured) {
      double overlap = requireNonNullElse(each.answers().overlap(), 1.0);
      for (ComparisonSide side : List.of(each.baseline(), each.variant())) {
        double recall = side.name().equals(each.baseline().name()) ? 1 : overlap;
        List<?> place = List.of(requireNonNull(each.experiment().point()), side.name());
        String cell = Numbers.value(side, Metric.TIME) + " at " + Numbers.share(recall);
        if (cells.putIfAbsent(place, cell) == null) {
          Column column = SweepCharts.column(experiment, byVariant, side);
          column.values().put(recalls.size(), side.value(Metric.TIME).orElseThrow());
          recalls.add(Math.rint(1000 * recall) / 10);
        }
      }
    }
    List<Column> columns = List.copyOf(byVariant.values());
    Figure.Quantity time = Figure.Quantity.of("Time per call", Metric.Unit.NANOSECONDS);
    Plot plot = time.plot(Plot.Kind.LINES, "Recall (%)", new Plot.Axis.Scaled(recalls), columns);
    BiFunction<ExperimentRun, String, String> cellAt =
        (point, name) -> cells.getOrDefault(Arrays.asList(point.point(), name), Numbers.NONE);
    HtmlTable table = SweepCharts.table(experiment, columns, cellAt);
    String note = "Recall is the share of the baseline's hits that a variant returns.";
    return Optional.of(new Figure(request + ": time against recall", note, plot, table));
  }

  private static boolean hasRecall(Comparison comparison) {
    AnswerCheck.Status status = comparison.answers().status();
    List<String> baselines = comparison.variant().variantRun().baselines();
    return comparison.metric().equals(Metric.TIME)
        && comparison.verdict().hasValidTimes()
        && (status == AnswerCheck.Status.SIMILAR || status == AnswerCheck.Status.EQUAL)
        && comparison.baseline().name().equals(baselines.get(0));
  }
}
