package dev.shardbench.reports.html;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.chart.Charts;
import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A chart with the table of its numbers. The table's headings give the legend. */
record Figure(String title, String note, Plot plot, HtmlTable table) {

  private static final int MAX_OPEN_ROWS = 14;

  /** What a vertical axis measures, and how its values are written. */
  record Quantity(
      String name,
      DoubleFunction<Numbers.Scale> unit,
      Function<DoubleStream, DoubleFunction<String>> formats) {
    static Quantity of(String name, Metric.Unit unit) {
      return switch (unit) {
        case NANOSECONDS ->
            new Quantity(name, Numbers.Scale::ofNanos, values -> Numbers.inOneUnit(values, unit));
        case BYTES ->
            new Quantity(name, Numbers.Scale::ofBytes, values -> Numbers.inOneUnit(values, unit));
        case PER_SECOND -> plain(name, "per second", Numbers::rate);
        case SHARE -> plain(name, "share", Numbers::share);
      };
    }

    static Quantity plain(String name, String unit, DoubleFunction<String> format) {
      return new Quantity(name, value -> new Numbers.Scale(unit, 1), values -> format);
    }

    /** Plots the series in a unit that suits their middle value. */
    Plot plot(Plot.Kind kind, String xLabel, Plot.Axis x, List<Column> columns) {
      List<Double> all =
          columns.stream().flatMap(each -> each.values().values().stream()).sorted().toList();
      Numbers.Scale chosen = unit.apply(all.isEmpty() ? 1 : all.get(all.size() / 2));
      List<Plot.Series> scaled = new ArrayList<>();
      for (Column each : columns) {
        Map<Integer, Double> values = new TreeMap<>(each.values());
        values.replaceAll((position, value) -> value / chosen.size());
        scaled.add(new Plot.Series(requireNonNull(each.heading().style()), values));
      }
      return new Plot(kind, xLabel, name + " (" + chosen.symbol() + ")", x, scaled);
    }
  }

  /** A variant's values at each position of an axis. */
  record Column(HtmlTable.Heading heading, Map<Integer, Double> values, Set<Integer> refused) {
    /** An empty column, to put values into. */
    Column(HtmlTable.Heading heading) {
      this(heading, new TreeMap<>(), new TreeSet<>());
    }

    static Column ofCounts(HtmlTable.Heading heading, List<Long> counts) {
      Column column = new Column(heading);
      counts.forEach(count -> column.values.put(column.values.size(), (double) count));
      return column;
    }

    String cell(int position, Quantity quantity) {
      Double value = values.get(position);
      if (value == null) {
        return refused.contains(position) ? "refused" : Numbers.NONE;
      }
      DoubleStream all = values.values().stream().mapToDouble(each -> each);
      return quantity.formats().apply(all).apply(value);
    }
  }

  /** A figure whose table has a row for each position; empty if there is no value to draw. */
  static Optional<Figure> of(
      String title,
      String note,
      Plot plot,
      List<String> positions,
      List<Column> columns,
      BiFunction<Column, Integer, String> cell) {
    if (columns.stream().allMatch(column -> column.values().isEmpty())) {
      return Optional.empty();
    }
    List<Column> shown =
        columns.stream()
            .filter(column -> !column.values().isEmpty() || !column.refused().isEmpty())
            .toList();
    List<List<String>> rows =
        IntStream.range(0, positions.size())
            .mapToObj(
                i ->
                    HtmlTable.row(
                        rowName(plot, positions.get(i), i), shown, column -> cell.apply(column, i)))
            .toList();
    HtmlTable table =
        HtmlTable.ofVariants(plot.xLabel(), shown.stream().map(Column::heading).toList(), rows);
    return Optional.of(new Figure(title, note, plot, table));
  }

  /** With the number that stands for it on the axis, if one does. */
  private static String rowName(Plot plot, String name, int position) {
    return plot.x() instanceof Plot.Axis.Named axis && !name.startsWith(axis.names().get(position))
        ? axis.names().get(position) + ": " + name
        : name;
  }

  /** Names that do not fit under an axis are numbered there. */
  static Plot.Axis axis(List<String> names) {
    return new Plot.Axis.Named(
        Charts.fitUnderAxis(names)
            ? names
            : IntStream.rangeClosed(1, names.size()).mapToObj(Integer::toString).toList());
  }

  /** A line for each column, over evenly spaced labels. */
  static Optional<Figure> lines(
      String title,
      String note,
      String xLabel,
      List<String> labels,
      List<Column> columns,
      Quantity quantity) {
    Plot plot = quantity.plot(Plot.Kind.LINES, xLabel, axis(labels), columns);
    return of(title, note, plot, labels, columns, (column, i) -> column.cell(i, quantity));
  }

  /** A bar for each shard of each column. */
  static Optional<Figure> shardSizes(String title, String note, List<Column> columns) {
    int shards = columns.stream().mapToInt(column -> column.values().size()).max().orElse(0);
    List<String> labels = IntStream.range(0, shards).mapToObj(Integer::toString).toList();
    Quantity size = Quantity.plain("Shard size", "documents", Numbers::exact);
    Plot plot = size.plot(Plot.Kind.BARS, "Shard", new Plot.Axis.Named(labels), columns);
    return of(title, note, plot, labels, columns, (column, i) -> column.cell(i, size));
  }

  /** A refused point has no place on the chart, where it would pass for a value. */
  List<String> refusals() {
    List<String> refusals = new ArrayList<>();
    for (int column = 1; column < table.head().size(); column++) {
      for (List<String> row : table.rows()) {
        if (row.get(column).equals("refused")) {
          refusals.add(table.head().get(column).text() + " was refused at " + row.get(0));
        }
      }
    }
    return refusals;
  }

  /** Whether its table is much taller than its chart. */
  boolean isLong() {
    return table.rows().size() > MAX_OPEN_ROWS;
  }

  String image() {
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(Charts.draw(plot));
  }
}
