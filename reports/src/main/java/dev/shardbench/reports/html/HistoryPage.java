package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.Plot;
import dev.shardbench.reports.chart.SeriesStyle;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each ratio and counter over past runs, as one offline page. Times themselves are left out: only
 * those of one run can be compared.
 *
 * @param names of the runs, in their order
 */
public record HistoryPage(List<String> names, List<JudgedRun> runs, boolean charts) {
  private static final Figure.Quantity RATIO =
      Figure.Quantity.plain("Ratio", "variant / baseline", Numbers::times);

  public String render() {
    return Templates.render("history.jte", this);
  }

  HtmlTable table() {
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      RunRecord run = runs.get(i).run();
      rows.add(
          List.of(
              label(i),
              names.get(i),
              run.started(),
              run.shardbench(),
              Wording.machine(run),
              Wording.status(runs.get(i))));
    }
    return HtmlTable.ofText(
        List.of("Run", "Folder", "Started", "Shardbench", "Machine", "Result"), rows);
  }

  List<String> experiments() {
    return runs.stream()
        .flatMap(each -> each.run().experiments().stream())
        .map(ExperimentRun::name)
        .distinct()
        .toList();
  }

  List<Figure> ratios(String experiment) {
    Map<String, Map<Integer, ComparisonOutcome>> series = new LinkedHashMap<>();
    forEachRunOf(
        experiment,
        (judged, position) -> {
          for (Comparison each : judged.comparisons()) {
            String title =
                Wording.subject(each)
                    + Wording.at(each.experiment())
                    + ": "
                    + String.join(" vs ", each.pair());
            series.computeIfAbsent(title, unused -> new TreeMap<>()).put(position, each.outcome());
          }
        });
    return series.entrySet().stream()
        .flatMap(each -> ratio(each.getKey(), each.getValue()).stream())
        .toList();
  }

  private Optional<Figure> ratio(String title, Map<Integer, ComparisonOutcome> outcomes) {
    List<Figure.Column> columns =
        List.of(
            column("Ratio", 0, outcomes, RatioInterval::ratio),
            column("Low", 1, outcomes, RatioInterval::low),
            column("High", 2, outcomes, RatioInterval::high));
    Plot plot = RATIO.plot(Plot.Kind.LINES, "Run", new Plot.Axis.Named(labels()), columns);
    return Figure.of(
        title,
        "",
        plot,
        labels(),
        columns,
        (column, position) -> {
          ComparisonOutcome outcome = outcomes.get(position);
          return column.cell(position, RATIO)
              + (outcome != null && column.equals(columns.get(0))
                  ? " (" + outcome.word() + ")"
                  : "");
        });
  }

  private Figure.Column column(
      String name,
      int style,
      Map<Integer, ComparisonOutcome> outcomes,
      ToDoubleFunction<RatioInterval> end) {
    return Figure.Column.of(
        new HtmlTable.Heading(name, "", new SeriesStyle(style)),
        runs.size(),
        position ->
            Stream.ofNullable(outcomes.get(position))
                .flatMap(outcome -> outcome.ofMetric().stream())
                .mapToDouble(end)
                .findFirst());
  }

  private record Counter(String request, String name) {}

  /** The counters that changed from one run to another, or those that never did. */
  List<Figure> counters(String experiment, boolean changed) {
    Map<Counter, Map<String, Figure.Column>> series = new LinkedHashMap<>();
    forEachRunOf(
        experiment,
        (judged, position) -> {
          for (ComparisonSide side : judged.sides()) {
            for (String name : side.measurement().counters().keySet()) {
              Map<String, Figure.Column> columns =
                  series.computeIfAbsent(
                      new Counter(Wording.request(side), name), unused -> new LinkedHashMap<>());
              HtmlTable.Heading heading =
                  new HtmlTable.Heading(side.name(), "", new SeriesStyle(columns.size()));
              Figure.Column column =
                  columns.computeIfAbsent(
                      side.name(), unused -> new Figure.Column(heading, new TreeMap<>(), Set.of()));
              side.counter(name).ifPresent(value -> column.values().put(position, value));
            }
          }
        });
    List<Figure> figures = new ArrayList<>();
    series.forEach(
        (counter, columns) -> {
          if (changed
              == columns.values().stream()
                  .anyMatch(each -> Set.copyOf(each.values().values()).size() > 1)) {
            Figure.Quantity quantity =
                Figure.Quantity.plain(
                    Wording.heading(counter.name()),
                    "per call",
                    value -> Numbers.counter(counter.name(), value));
            String title = counter.request() + ": " + counter.name();
            Figure.lines(title, "", "Run", labels(), List.copyOf(columns.values()), quantity)
                .ifPresent(figures::add);
          }
        });
    return figures;
  }

  private List<String> labels() {
    return IntStream.range(0, runs.size()).mapToObj(this::label).toList();
  }

  private String label(int position) {
    return (position + 1) + (runs.get(position).run().quick() ? " (quick)" : "");
  }

  private void forEachRunOf(String experiment, BiConsumer<JudgedExperiment, Integer> action) {
    for (int position = 0; position < runs.size(); position++) {
      for (JudgedExperiment judged : runs.get(position).experiments()) {
        if (judged.first().name().equals(experiment)) {
          action.accept(judged, position);
        }
      }
    }
  }
}
