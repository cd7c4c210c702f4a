package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.Totals;
import dev.shardbench.reports.verdict.Totals.Row;
import dev.shardbench.reports.verdict.ValueRatios;
import dev.shardbench.reports.verdict.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A decision's variants side by side. A column in which nothing was measured is left out.
 *
 * @param caption names its requests, if the decision has another table
 */
public record DecisionTable(String caption, List<String> head, List<List<String>> rows) {
  private static final String RESULT = "Against the baseline";
  private static final String LOSS = "Loses most on";
  private static final int MAX_NAMED = 3;

  public static List<DecisionTable> all(Decision decision) {
    List<Totals> all = Totals.of(decision);
    return all.stream()
        .map(totals -> of(totals.rows(), all.size() == 1 ? "" : caption(totals.requests())))
        .toList();
  }

  private static String caption(List<String> requests) {
    int count = requests.size();
    return "On "
        + (count > MAX_NAMED ? Numbers.count(count, "request") : Wording.list(requests))
        + ":";
  }

  private static DecisionTable of(List<Row> rows, String caption) {
    WorkloadRun workload = rows.get(0).first().workload();
    Metric metric = workload.decisiveMetric();
    Map<String, List<String>> columns = new LinkedHashMap<>();
    BiConsumer<String, Function<Row, String>> add =
        (heading, cell) -> columns.putIfAbsent(heading, rows.stream().map(cell).toList());
    add.accept("Variant", row -> row.first().name() + Wording.at(row.first().experiment()));
    Function<Row, String> total = numbers(rows, metric.unit(), row -> row.mean(metric));
    add.accept(
        Wording.heading(workload.totalLabel()),
        row -> row.refused() ? "refused" : total.apply(row));
    if (rows.stream().anyMatch(row -> row.candidate() != null)) {
      add.accept(RESULT, DecisionTable::result);
    }
    add.accept(
        "Failed calls", row -> row.first().errors().map(ErrorWording::rate).orElse(Numbers.NONE));
    add.accept(LOSS, row -> row.candidate() == null ? Numbers.NONE : worst(row.candidate()));
    add.accept(
        "CPU per " + workload.unit(),
        numbers(rows, Metric.Unit.NANOSECONDS, row -> row.mean(Metric.CPU)));
    add.accept("Disk", numbers(rows, Metric.Unit.BYTES, Row::disk));
    add.accept("Skew", row -> Numbers.orNone(row.first().variantRun().skew(), Numbers::times));
    add.accept(
        "Indexing", numbers(rows, Metric.Unit.NANOSECONDS, row -> row.ofIngests(Metric.TIME)));
    columns.values().removeIf(column -> column.stream().allMatch(Numbers.NONE::equals));
    List<List<String>> cells =
        IntStream.range(0, rows.size())
            .mapToObj(i -> columns.values().stream().map(column -> column.get(i)).toList())
            .toList();
    return new DecisionTable(caption, List.copyOf(columns.keySet()), cells);
  }

  /** Whether the column holds numbers. */
  public boolean isNumeric(int column) {
    return column > 0 && !List.of(RESULT, LOSS).contains(head.get(column));
  }

  private static Function<Row, String> numbers(
      List<Row> rows, Metric.Unit unit, ToDoubleFunction<Row> value) {
    DoubleFunction<String> format = Numbers.inOneUnit(rows.stream().mapToDouble(value), unit);
    return row -> format.apply(value.applyAsDouble(row));
  }

  private static String result(Row row) {
    Candidate candidate = row.candidate();
    if (candidate == null) {
      return "baseline";
    }
    if (candidate.decidingErrors().isPresent()) {
      return candidate.decidingErrors().get().result().word() + " errors";
    }
    return candidate.total().verdict() == Verdict.REFUSED && !row.refused()
        ? "answered"
        : Wording.withRange(Wording.estimate(candidate.total()), candidate.total());
  }

  /** The request, or the values of one, with the largest slowdown. */
  private static String worst(Candidate candidate) {
    Optional<Comparison> refused = candidate.refusal(true);
    if (refused.isPresent()) {
      return refused.get().request() + ", refused";
    }
    Comparison search = candidate.worstSearch().orElse(null);
    String worst =
        search == null ? Numbers.NONE : search.request() + ", " + Wording.result(search.outcome());
    double largest = search == null ? 1 : Math.exp(search.outcome().logRatio());
    for (Comparison each : candidate.decisive()) {
      for (ValueRatios.Unusual values :
          ValueRatios.of(each).map(ValueRatios::unusual).orElse(List.of())) {
        if (values.ratio() > Math.max(largest, 1 + each.outcome().settings().margin())) {
          largest = values.ratio();
          String names = MethodWording.names(values.stratum());
          worst = each.request() + " for " + names + ", " + Numbers.times(largest) + " slower";
        }
      }
    }
    return worst;
  }
}
