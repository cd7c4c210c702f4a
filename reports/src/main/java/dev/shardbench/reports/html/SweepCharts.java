package dev.shardbench.reports.html;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.html.Figure.Quantity;
import dev.shardbench.reports.html.HtmlTable.Heading;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.text.MetricWording;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** How each request's cost grows along an experiment's sweep. */
final class SweepCharts {
  /** A measure that stays within this factor everywhere gets no chart. */
  private static final double MAX_FLAT_RATIO = 1.05;

  private record Measure(
      String label, Quantity quantity, Function<ComparisonSide, OptionalDouble> value) {
    static Measure of(String label, Metric metric) {
      return new Measure(
          label, Quantity.of(Wording.heading(label), metric.unit()), side -> side.value(metric));
    }

    static Measure counter(String name, Quantity quantity) {
      return new Measure(
          quantity.name().toLowerCase(Locale.ROOT), quantity, side -> side.counter(name));
    }
  }

  private static final List<Measure> COUNTERS =
      List.of(
          Measure.counter("response_bytes", Quantity.of("Response size", Metric.Unit.BYTES)),
          Measure.counter(
              "duplication_factor", Quantity.plain("Duplication factor", "×", Numbers::times)),
          Measure.counter(
              "round_trips", Quantity.plain("Round trips", "per call", Numbers::exact)));

  private final JudgedExperiment experiment;
  private final List<SweepPoint> points;

  SweepCharts(JudgedExperiment experiment) {
    this.experiment = experiment;
    this.points =
        experiment.points().stream().flatMap(each -> Stream.ofNullable(each.point())).toList();
  }

  /** Time first, then the other measures that vary; none without a sweep. */
  List<Figure> figures(String request) {
    if (points.size() < 2) {
      return List.of();
    }
    ComparisonSide first = sides(request).findFirst().orElseThrow();
    List<Figure> figures = new ArrayList<>();
    if (first.isMix()) {
      againstThroughput(first).ifPresent(figures::add);
    }
    RecallChart.of(experiment, request).ifPresent(figures::add);
    List<Measure> measures = new ArrayList<>();
    MetricWording.byLabel(first)
        .forEach((label, metric) -> measures.add(Measure.of(label, metric)));
    measures.addAll(COUNTERS);
    measures.stream()
        .filter(measure -> measure.equals(measures.get(0)) || varies(request, measure))
        .forEach(measure -> figure(request, measure).ifPresent(figures::add));
    return figures;
  }

  /**
   * Each variant has its own positions on the axis: the rates that it achieved, rounded because
   * XChart cannot label an axis whose ends differ only in their last bits.
   */
  private Optional<Figure> againstThroughput(ComparisonSide first) {
    List<ComparisonSide> measured =
        sides(first.request())
            .filter(side -> side.value(Metric.THROUGHPUT).isPresent())
            .filter(side -> side.value(Metric.P95).isPresent())
            .toList();
    if (measured.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Column> byVariant = new LinkedHashMap<>();
    Map<List<?>, String> cells = new HashMap<>();
    List<Double> rates = new ArrayList<>();
    for (ComparisonSide side : measured) {
      cells.put(List.of(side.experiment(), side.name()), achieved(side));
      column(experiment, byVariant, side)
          .values()
          .put(rates.size(), side.value(Metric.P95).orElseThrow());
      rates.add(Math.rint(100 * side.value(Metric.THROUGHPUT).orElseThrow()) / 100);
    }

    List<Column> columns = List.copyOf(byVariant.values());
    String p95 = first.workload().label(Metric.P95);
    Plot.Axis axis = new Plot.Axis.Scaled(rates);
    Plot plot =
        Quantity.of(p95, Metric.Unit.NANOSECONDS)
            .plot(Plot.Kind.LINES, "Throughput achieved (calls a second)", axis, columns);
    BiFunction<ExperimentRun, String, String> cell =
        (point, name) -> cells.getOrDefault(List.of(point, name), Numbers.NONE);
    HtmlTable table = table(experiment, columns, cell);
    return Optional.of(
        new Figure(first.request() + ": " + p95 + " against throughput", "", plot, table));
  }

  private static String achieved(ComparisonSide side) {
    String rate = Numbers.value(side, Metric.THROUGHPUT) + (side.saturated() ? ", saturated" : "");
    return Numbers.value(side, Metric.P95) + " at " + rate;
  }

  static Column column(
      JudgedExperiment experiment, Map<String, Column> byVariant, ComparisonSide side) {
    return byVariant.computeIfAbsent(
        side.name(), name -> new Column(Heading.of(experiment, side.variantRun())));
  }

  /** A row for each point of the sweep. {@code cell} takes a point and a variant's name. */
  static HtmlTable table(
      JudgedExperiment experiment,
      List<Column> columns,
      BiFunction<ExperimentRun, String, String> cell) {
    List<Heading> headings = columns.stream().map(Column::heading).toList();
    List<List<String>> rows = new ArrayList<>();
    for (ExperimentRun point : experiment.points()) {
      String label = Wording.value(requireNonNull(point.point()));
      rows.add(HtmlTable.row(label, headings, variant -> cell.apply(point, variant.text())));
    }
    return HtmlTable.ofVariants(
        requireNonNull(experiment.first().point()).setting(), headings, rows);
  }

  private boolean varies(String request, Measure measure) {
    DoubleSummaryStatistics range =
        sides(request).flatMapToDouble(s -> measure.value().apply(s).stream()).summaryStatistics();
    return range.getCount() > 1 && range.getMax() > MAX_FLAT_RATIO * range.getMin();
  }

  private Stream<ComparisonSide> sides(String request) {
    return experiment.sides().stream().filter(side -> side.request().equals(request));
  }

  private Optional<Figure> figure(String request, Measure measure) {
    Map<String, Column> byVariant = new LinkedHashMap<>();
    for (ComparisonSide side : sides(request).toList()) {
      Column column = column(experiment, byVariant, side);
      int position = experiment.points().indexOf(side.experiment());
      if (side.refused()) {
        column.refused().add(position);
      } else if (!side.failed()) {
        measure.value().apply(side).ifPresent(value -> column.values().put(position, value));
      }
    }
    List<Column> columns = List.copyOf(byVariant.values());
    List<String> positions = points.stream().map(Wording::value).toList();
    Plot.Axis axis = Figure.axis(positions);
    Quantity quantity = measure.quantity();
    return Figure.of(
        request + ": " + measure.label(),
        "In brackets: growth from the first point.",
        quantity.plot(Plot.Kind.LINES, points.get(0).setting(), axis, columns),
        positions,
        columns,
        (column, position) -> column.cell(position, quantity) + growth(column, position));
  }

  private static String growth(Column column, int position) {
    Double first = column.values().get(0);
    Double value = column.values().get(position);
    return position == 0 || first == null || value == null || first <= 0
        ? ""
        : " (" + Numbers.times(value / first) + ")";
  }
}
