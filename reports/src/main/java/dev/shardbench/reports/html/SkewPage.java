package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.chart.Style;
import dev.shardbench.reports.run.SkewForecast.Placement;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.SkewSummary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A forecast as one offline page, with a chart for each shard count and formula. */
public record SkewPage(SkewSummary summary, boolean charts) {
  public String render() {
    return Templates.render("skew.jte", this);
  }

  static Table table(List<List<String>> rows) {
    return new Table(
        rows.get(0).stream().map(Table.Heading::of).toList(), rows.subList(1, rows.size()), true);
  }

  List<Figure> figures() {
    Map<String, List<Placement>> layouts = new LinkedHashMap<>();
    for (Placement each : summary.forecast().placements()) {
      String title =
          Numbers.count(each.documents().size(), "shard") + ", " + each.formula() + " formula";
      layouts.computeIfAbsent(title, key -> new ArrayList<>()).add(each);
    }
    List<Figure> figures = new ArrayList<>();
    layouts.forEach((title, placements) -> figure(title, placements).ifPresent(figures::add));
    return figures;
  }

  private static Optional<Figure> figure(String title, List<Placement> placements) {
    int shards = placements.get(0).documents().size();
    List<Figure.Column> columns = new ArrayList<>();
    for (Placement each : placements) {
      Table.Heading heading =
          new Table.Heading(SkewSummary.name(each), "", new Style(columns.size()));
      columns.add(
          Figure.Column.of(heading, shards, i -> OptionalDouble.of(each.documents().get(i))));
    }
    List<String> names = IntStream.range(0, shards).mapToObj(Integer::toString).toList();
    Figure.Quantity quantity = Figure.Quantity.plain("Shard size", "documents", Numbers::exact);
    Plot plot =
        quantity.plot(Plot.Kind.BARS, "Shard", new Plot.Axis.Named(names), Figure.series(columns));
    return Figure.of(
        title,
        "Documents on each shard",
        plot,
        names,
        columns,
        (column, i) -> column.cell(i, quantity));
  }
}
