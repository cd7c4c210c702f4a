package dev.shardbench.reports.html;

import dev.shardbench.reports.html.Figure.Column;
import dev.shardbench.reports.html.Figure.Quantity;
import dev.shardbench.reports.html.HtmlTable.Heading;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.PathNote;
import dev.shardbench.reports.text.LoadWording;
import dev.shardbench.reports.text.MethodWording;
import dev.shardbench.reports.text.MetricWording;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.EmptyAnswers;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.SideRounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything recorded about one request, at one point of a sweep. */
record RequestDetail(JudgedExperiment experiment, ExperimentRun point, String request) {

  private static final int MAX_PARTS = 5;

  /** The worst request first, each with its sweep points in order. */
  static List<RequestDetail> all(JudgedExperiment experiment) {
    List<RequestDetail> all = new ArrayList<>();
    for (String request : experiment.requests()) {
      experiment.points().forEach(point -> all.add(new RequestDetail(experiment, point, request)));
    }
    return all.stream().filter(detail -> !detail.sides().isEmpty()).toList();
  }

  String title() {
    return request + Wording.at(point);
  }

  List<ComparisonSide> sides() {
    return experiment.sides(point).stream().filter(side -> side.request().equals(request)).toList();
  }

  List<Comparison> comparisons() {
    return experiment.comparisons().stream()
        .filter(each -> each.request().equals(request) && each.experiment().equals(point))
        .toList();
  }

  /** One comparison for each pair of variants: its other metrics share its answers and samples. */
  private List<Comparison> byTime() {
    return comparisons().stream()
        .filter(
            each -> each.metric().equals(Metric.TIME) || each.metric().equals(Metric.HIGHEST_RATE))
        .toList();
  }

  HtmlTable answers() {
    HtmlTable table = HtmlTable.ofText("Comparison", "Answers", "The interval");
    for (Comparison comparison : byTime()) {
      AnswerCheck check = comparison.answers();
      String status =
          check.status() == AnswerCheck.Status.SIMILAR
              ? Wording.overlap(check)
              : check.status().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      ComparisonOutcome outcome = comparison.outcome();
      table.add(
          String.join(" vs ", comparison.pair()),
          Wording.join("; ", status, String.join("; ", check.notes())),
          outcome.interval() == null
              ? "no ratio: " + outcome.cause()
              : MethodWording.coverage(outcome));
    }
    return table;
  }

  HtmlTable differences() {
    HtmlTable table = HtmlTable.ofText("Comparison", "Where answers differ", "Baseline", "Variant");
    for (Comparison comparison : byTime()) {
      String pair = String.join(" vs ", comparison.pair());
      for (Difference each : comparison.answers().differences()) {
        table.add(pair, each.path(), each.baseline(), each.variant());
      }
    }
    return table;
  }

  /** Times, counters and phases, with a column for each variant. */
  HtmlTable work() {
    List<ComparisonSide> sides = sides();
    List<List<String>> rows = new ArrayList<>();
    BiConsumer<String, Function<ComparisonSide, String>> addRow =
        (label, cell) -> rows.add(HtmlTable.row(label, sides, cell));
    for (Map.Entry<String, Metric> metric : MetricWording.byLabel(sides.get(0)).entrySet()) {
      addRow.accept(Wording.heading(metric.getKey()), side -> value(side, metric.getValue()));
    }
    addRow.accept("Timed calls", RequestDetail::calls);
    for (String name : names(Measurement::counters)) {
      DoubleFunction<String> format = value -> Numbers.counter(name, value);
      addRow.accept(Wording.heading(name), side -> Numbers.orNone(side.counter(name), format));
    }
    for (String name : names(Measurement::phaseNanos)) {
      String label =
          name.equals("first_call") ? "First call, cold" : Wording.heading(name) + " time";
      addRow.accept(label, side -> time(side.measurement().phaseNanos().get(name)));
    }
    for (String name : names(each -> each.explanation().cacheHits())) {
      addRow.accept("Hits in the " + name, side -> cacheHits(side, name));
    }
    addRow.accept("An empty HTTP call", side -> time(side.variantRun().emptyCallNanos()));
    addRow.accept(
        "Empty answers",
        side -> Numbers.orNone(EmptyAnswers.of(Stream.of(side)).share(), Numbers::share));
    addRow.accept(
        "Empty answers in the log",
        side -> Numbers.orNone(EmptyAnswers.of(Stream.of(side)).shareInLog(), Numbers::share));
    return HtmlTable.ofVariants("", sides.stream().map(this::heading).toList(), rows);
  }

  private static String value(ComparisonSide side, Metric metric) {
    return side.refused() && metric.equals(Metric.TIME) ? "refused" : Numbers.value(side, metric);
  }

  private static String cacheHits(ComparisonSide side, String cache) {
    Double share = side.measurement().explanation().cacheHits().get(cache);
    return share == null ? Numbers.NONE : Numbers.share(share);
  }

  private static String calls(ComparisonSide side) {
    long calls = side.rounds().calls();
    String timer =
        switch (side.measurement().timer()) {
          case FORK -> " in process";
          case HTTP -> " over HTTP";
          case IMPORTED -> " iterations";
        };
    return calls == 0 ? Numbers.NONE : Numbers.exact((double) calls) + timer;
  }

  private static String time(@Nullable Double nanos) {
    return nanos == null ? Numbers.NONE : Numbers.time(nanos);
  }

  private List<String> names(Function<Measurement, Map<String, Double>> values) {
    return sides().stream()
        .flatMap(side -> values.apply(side.measurement()).keySet().stream())
        .distinct()
        .toList();
  }

  /** The largest parts of a profiled call. */
  HtmlTable profile() {
    List<ComparisonSide> sides = sides();
    Map<String, Double> largest = new TreeMap<>();
    for (ComparisonSide side : sides) {
      parts(side).forEach((part, nanos) -> largest.merge(part, nanos, Math::max));
    }
    OptionalDouble max = largest.values().stream().mapToDouble(nanos -> nanos).max();
    DoubleFunction<String> format = Numbers.inOneUnit(max.stream(), Metric.Unit.NANOSECONDS);
    List<String> names =
        largest.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(MAX_PARTS)
            .map(Map.Entry::getKey)
            .toList();
    List<List<String>> rows = new ArrayList<>();
    for (String name : names) {
      rows.add(
          HtmlTable.row(
              name, sides, side -> format.apply(parts(side).getOrDefault(name, Double.NaN))));
    }
    List<Heading> headings = sides.stream().map(this::heading).toList();
    return HtmlTable.ofVariants("In a profile, which inflates times", headings, rows);
  }

  private static Map<String, Double> parts(ComparisonSide side) {
    return side.measurement().explanation().partNanos();
  }

  List<FlameGraph> flameGraphs() {
    return byTime().stream().flatMap(each -> FlameGraph.of(each).stream()).toList();
  }

  HtmlTable paths() {
    HtmlTable table = HtmlTable.ofText("Variant", "For", "Path", "Outcome", "Where");
    for (ComparisonSide side : sides()) {
      for (PathNote note : side.measurement().paths()) {
        String outcome = note.declined() == null ? "taken" : "declined: " + note.declined();
        table.add(side.name(), note.subject(), note.path(), outcome, note.where());
      }
    }
    return table;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    Optional.ofNullable(sides().get(0).requestRun().checkedValues())
        .ifPresent(checked -> notes.add(MethodWording.checked(checked) + "."));
    for (ComparisonSide side : sides()) {
      side.problem().ifPresent(notes::add);
      LoadWording.remarks(side).forEach(text -> notes.add(side.name() + " " + text));
      side.measurement().notes().forEach(note -> notes.add(side.name() + ": " + note));
    }
    return notes;
  }

  /** A request's text and its first real call. Either may be empty. */
  record Text(String request, String call) {
    static Text of(ComparisonSide side) {
      Measurement each = side.measurement();
      return new Text(each.request(), each.calls().stream().findFirst().orElse(""));
    }
  }

  /** Each distinct text, with the variants that were sent it. */
  Map<Text, String> texts() {
    Map<Text, String> texts = new LinkedHashMap<>();
    sides()
        .forEach(side -> texts.merge(Text.of(side), side.name(), (all, one) -> all + ", " + one));
    return texts;
  }

  List<Figure> figures() {
    boolean latencies =
        sides().stream()
            .map(ComparisonSide::measurement)
            .filter(each -> each.serviceHistogram() != null)
            .anyMatch(each -> !Objects.equals(each.serviceHistogram(), each.histogram()));
    List<Figure> figures = new ArrayList<>();
    percentiles(latencies ? "Latency" : "Service time", ComparisonSide::values)
        .ifPresent(figures::add);
    if (latencies) {
      percentiles("Service time", side -> side.rounds().servicePercentiles())
          .ifPresent(figures::add);
    }
    rounds().ifPresent(figures::add);
    return figures;
  }

  /** A column for each side, with those of its values whose keys are on the axis. */
  private <K> List<Column> columns(List<K> axis, Function<ComparisonSide, Map<K, Double>> source) {
    List<Column> columns = new ArrayList<>();
    for (ComparisonSide side : sides()) {
      Column column = new Column(heading(side));
      source.apply(side).forEach((key, nanos) -> column.values().put(axis.indexOf(key), nanos));
      column.values().remove(-1);
      columns.add(column);
    }
    return columns;
  }

  private Optional<Figure> percentiles(
      String name, Function<ComparisonSide, Map<String, Double>> source) {
    List<String> labels = SideRounds.PERCENTILES.stream().map(Metric::name).toList();
    List<Column> columns = columns(labels, source);
    int shown = columns.stream().mapToInt(column -> column.values().size()).max().orElse(0);
    String note = "Over all timed calls. p99 needs 300 calls, and p99.9 needs 3,000.";
    Quantity time = Quantity.of(name, Metric.Unit.NANOSECONDS);
    return Figure.lines(
        name + " by percentile", note, "Percentile", labels.subList(0, shown), columns, time);
  }

  private Optional<Figure> rounds() {
    List<Integer> numbers =
        sides().stream()
            .flatMap(side -> side.rounds().byRound(Metric.TIME).keySet().stream())
            .distinct()
            .sorted()
            .toList();
    List<Column> columns = columns(numbers, side -> side.rounds().byRound(Metric.TIME));
    List<String> positions =
        IntStream.rangeClosed(1, numbers.size()).mapToObj(Integer::toString).toList();
    Quantity time = Quantity.of("Mean time", Metric.Unit.NANOSECONDS);
    return Figure.lines("Time by round", "", "Round", positions, columns, time);
  }

  private Heading heading(ComparisonSide side) {
    return Heading.of(experiment, side.variantRun());
  }
}
