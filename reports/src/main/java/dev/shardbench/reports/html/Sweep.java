package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.Side;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** How each request's cost grows along an experiment's sweep. */
final class Sweep {
  /** A measure that stays within this factor everywhere gets no chart. */
  private static final double FLAT = 1.05;

  private record Measure(Figure.Quantity quantity, Function<Side, OptionalDouble> value) {}

  private static final Measure TIME =
      new Measure(Figure.Quantity.time("Time per call"), Side::nanos);
  private static final List<Measure> OTHERS =
      List.of(
          new Measure(
              Figure.Quantity.bytes("Response size"), side -> side.counter("response_bytes")),
          new Measure(Figure.Quantity.bytes("Allocation per call"), Side::allocatedBytes),
          new Measure(
              Figure.Quantity.plain("Duplication factor", "×", Numbers::times),
              side -> side.counter("duplication_factor")),
          new Measure(
              Figure.Quantity.plain("Round trips", "per call", Numbers::exact),
              side -> side.counter("round_trips")));

  private final JudgedExperiment experiment;
  private final List<SweepPoint> points;

  Sweep(JudgedExperiment experiment) {
    this.experiment = experiment;
    this.points =
        experiment.points().stream().flatMap(each -> Stream.ofNullable(each.point())).toList();
  }

  /** Time first, then the other measures that vary; none without a sweep. */
  List<Figure> figures(String request) {
    if (points.size() < 2) {
      return List.of();
    }
    return Stream.concat(Stream.of(TIME), OTHERS.stream().filter(each -> varies(request, each)))
        .flatMap(measure -> figure(request, measure).stream())
        .toList();
  }

  private boolean varies(String request, Measure measure) {
    DoubleSummaryStatistics range =
        sides(request).flatMapToDouble(s -> measure.value().apply(s).stream()).summaryStatistics();
    return range.getCount() > 1 && range.getMax() > FLAT * range.getMin();
  }

  private Stream<Side> sides(String request) {
    return experiment.sides().stream().filter(side -> side.request().equals(request));
  }

  private Optional<Figure> figure(String request, Measure measure) {
    Map<String, Figure.Column> byVariant = new LinkedHashMap<>();
    for (Side side : sides(request).toList()) {
      Figure.Column column =
          byVariant.computeIfAbsent(
              side.name(),
              name ->
                  new Figure.Column(
                      Table.Heading.of(experiment, side.setup()),
                      new TreeMap<>(),
                      new TreeSet<>()));
      int place = experiment.points().indexOf(side.experiment());
      if (side.refused()) {
        column.refused().add(place);
      } else if (!side.failed()) {
        measure.value().apply(side).ifPresent(value -> column.values().put(place, value));
      }
    }
    List<Figure.Column> columns = List.copyOf(byVariant.values());
    List<String> places = points.stream().map(Wording::value).toList();
    Plot.Axis axis =
        points.stream().allMatch(point -> point.value().isNumber())
            ? new Plot.Axis.Scaled(points.stream().map(p -> p.value().doubleValue()).toList())
            : new Plot.Axis.Named(places);
    Figure.Quantity quantity = measure.quantity();
    return Figure.of(
        request + ": " + quantity.name().toLowerCase(Locale.ROOT),
        "In brackets: growth from the first point.",
        quantity.plot(Plot.Kind.LINES, points.get(0).setting(), axis, Figure.series(columns)),
        places,
        columns,
        (column, place) -> column.cell(place, quantity) + growth(column, place));
  }

  private static String growth(Figure.Column column, int place) {
    Double first = column.values().get(0);
    Double value = column.values().get(place);
    return place == 0 || first == null || value == null || first <= 0
        ? ""
        : " (" + Numbers.times(value / first) + ")";
  }
}
