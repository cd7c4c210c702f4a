package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.chart.SeriesStyle;
import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.html.Figure.Quantity;
import dev.shardbench.reports.html.HtmlTable.Heading;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.text.HistoryWording;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.RatioHistory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each ratio and counter over past runs, as one offline page. Times themselves are left out: only
 * those of one run can be compared.
 *
 * @param saved where each run lies, in their order
 */
public record HistoryPage(
    List<Saved> saved,
    List<JudgedRun> runs,
    List<RatioHistory> ratios,
    List<String> notes,
    boolean charts) {
  /** {@code report} is a relative URL, if the run has a page. */
  public record Saved(String folder, @Nullable String report) {}

  private static final Quantity RATIO =
      Quantity.plain("Ratio", "variant / baseline", Numbers::times);

  public String render() {
    return Templates.render("history.jte", this);
  }

  String anchor(RatioHistory history) {
    return "ratio-" + (ratios.indexOf(history) + 1);
  }

  List<String> experiments() {
    return runs.stream()
        .flatMap(each -> each.run().experiments().stream())
        .map(ExperimentRun::name)
        .distinct()
        .toList();
  }

  /** The runs in which it has no ratio, or its one result where there is no series to draw. */
  String remark(RatioHistory history) {
    boolean drawn = ratio(history).isPresent();
    return history.byRun().entrySet().stream()
        .filter(each -> !drawn || each.getValue().outcome().interval() == null)
        .map(
            each ->
                "run " + label(each.getKey()) + ": " + Wording.estimate(each.getValue().outcome()))
        .collect(Collectors.joining("; "));
  }

  Optional<Figure> ratio(RatioHistory history) {
    Map<Integer, ComparisonOutcome> outcomes = new TreeMap<>();
    history.byRun().forEach((position, each) -> outcomes.put(position, each.outcome()));
    if (outcomes.values().stream().filter(each -> each.interval() != null).count() < 2) {
      return Optional.empty();
    }
    List<Column> columns = List.of(column("Ratio", 0), column("Low", 1), column("High", 2));
    for (Map.Entry<Integer, ComparisonOutcome> run : outcomes.entrySet()) {
      RatioInterval interval = run.getValue().ofMetric().orElse(null);
      if (interval != null) {
        columns.get(0).values().put(run.getKey(), interval.ratio());
        columns.get(1).values().put(run.getKey(), interval.low());
        columns.get(2).values().put(run.getKey(), interval.high());
      }
    }
    Plot plot = RATIO.plot(Plot.Kind.LINES, "Run", Figure.axis(labels()), columns);
    BiFunction<Column, Integer, String> cell =
        (column, position) -> {
          ComparisonOutcome outcome = outcomes.get(position);
          String verdict = outcome == null ? "" : " (" + outcome.word() + ")";
          return column.cell(position, RATIO) + (column.equals(columns.get(0)) ? verdict : "");
        };
    return Figure.of(HistoryWording.title(history), "", plot, labels(), columns, cell);
  }

  private static Column column(String name, int style) {
    return new Column(new Heading(name, "", new SeriesStyle(style)));
  }

  private record Counter(String request, String name) {}

  /**
   * The counters that changed from one run to another, or those that never did. One run shows
   * neither.
   */
  List<Figure> counters(String experiment, boolean changed) {
    Map<Counter, Map<String, Column>> series = new LinkedHashMap<>();
    for (int position = 0; position < runs.size(); position++) {
      for (ComparisonSide side : sides(position, experiment)) {
        for (String name : side.measurement().counters().keySet()) {
          Counter counter = new Counter(Wording.request(side), name);
          Map<String, Column> columns =
              series.computeIfAbsent(counter, unused -> new LinkedHashMap<>());
          Column column = columns.computeIfAbsent(side.name(), key -> column(key, columns.size()));
          OptionalDouble value = side.counter(name);
          if (value.isPresent()) {
            column.values().put(position, value.getAsDouble());
          }
        }
      }
    }
    List<Figure> figures = new ArrayList<>();
    for (Map.Entry<Counter, Map<String, Column>> entry : series.entrySet()) {
      List<Column> columns = List.copyOf(entry.getValue().values());
      if (columns.stream().anyMatch(each -> each.values().size() > 1)
          && changed
              == columns.stream().anyMatch(each -> Set.copyOf(each.values().values()).size() > 1)) {
        String name = entry.getKey().name();
        Quantity quantity =
            Quantity.plain(Wording.heading(name), "per call", n -> Numbers.counter(name, n));
        String title = entry.getKey().request() + ": " + name;
        Figure.lines(title, "", "Run", labels(), columns, quantity).ifPresent(figures::add);
      }
    }
    return figures;
  }

  private List<String> labels() {
    return IntStream.range(0, runs.size()).mapToObj(this::label).toList();
  }

  String label(int position) {
    return (position + 1) + (runs.get(position).run().quick() ? " (quick)" : "");
  }

  private List<ComparisonSide> sides(int position, String experiment) {
    return runs.get(position).experiments().stream()
        .filter(each -> each.first().name().equals(experiment))
        .flatMap(each -> each.sides().stream())
        .toList();
  }
}
