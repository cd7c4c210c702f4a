package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.html.Figure.Quantity;
import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.Projection;
import dev.shardbench.reports.verdict.Totals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Each variant's total cost at the measured sizes, and at the full one. */
final class SizeChart {
  private SizeChart() {}

  static List<Figure> of(Decision decision) {
    return decision.experiment().projections().stream()
        .flatMap(each -> of(decision, each).stream())
        .toList();
  }

  private static Optional<Figure> of(Decision decision, Projection projection) {
    FullSize full = projection.full();
    Map<String, Column> byVariant = new LinkedHashMap<>();
    List<Totals.Row> rows =
        Totals.of(decision).stream()
            .limit(1)
            .flatMap(totals -> totals.rows().stream())
            .filter(row -> row.projection().equals(Optional.of(projection)))
            .toList();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Metric metric = rows.get(0).first().workload().decisiveMetric();
    for (Totals.Row row : rows) {
      Column column = SweepCharts.column(decision.experiment(), byVariant, row.first());
      full.sizes()
          .forEach(
              size -> column.values().put(full.sizes().indexOf(size), row.meanAt(size, metric)));
      if (full.projected()
          && (row.candidate() == null || row.candidate().total().interval() != null)) {
        column.values().put(full.sizes().size(), row.mean(metric));
      }
      column.values().values().removeIf(value -> !Double.isFinite(value));
    }
    List<Long> sizes =
        Stream.concat(
                full.sizes().stream().map(FullSize.Size::documents), Stream.of(full.documents()))
            .distinct()
            .toList();
    List<String> labels =
        sizes.stream()
            .map(
                size ->
                    Numbers.exact((double) size) + (size > full.measured() ? ", projected" : ""))
            .toList();
    String label = rows.get(0).first().workload().totalLabel();
    Quantity quantity = Quantity.of(Wording.heading(label), metric.unit());
    List<Column> columns = List.copyOf(byVariant.values());
    Plot.Axis axis =
        new Plot.Axis.Scaled(sizes.stream().map(Long::doubleValue).toList(), full.sizes().size());
    return Figure.of(
        Wording.heading(label) + " by size" + Wording.at(projection.point()),
        full.projected() ? "Dashed: projected." : "",
        quantity.plot(Plot.Kind.LINES, "Documents", axis, columns),
        labels,
        columns,
        (column, position) -> column.cell(position, quantity));
  }
}
