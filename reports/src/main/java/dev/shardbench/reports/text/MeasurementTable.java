package dev.shardbench.reports.text;

import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.SideInterval;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sides' own rates and percentiles, where the ratios do not tell the whole story: for a side
 * that is compared with nothing, under load, and for an ingest.
 */
public final class MeasurementTable {
  public static final List<String> HEAD =
      List.of("Measured", "Variant", "Calls", "Rate", "Mean", "p50", "p95", "p99");

  /** With a column for what a console puts under each row. */
  public static final List<String> WIDE_HEAD =
      Stream.concat(HEAD.stream(), Stream.of("More")).toList();

  /** The columns have these. */
  private static final List<Metric> IN_COLUMNS =
      List.of(Metric.TIME, Metric.P50, Metric.P95, Metric.P99, Metric.THROUGHPUT);

  /** {@code more} has the side's other metrics, and what must be read with its times. */
  public record Row(List<String> cells, String more) {}

  private MeasurementTable() {}

  public static List<Row> rows(JudgedExperiment experiment) {
    Set<CaseName> compared = new HashSet<>();
    for (Comparison each : experiment.comparisons()) {
      each.sides().forEach(side -> compared.add(side.caseName()));
    }
    List<ComparisonSide> sides = new ArrayList<>();
    for (ComparisonSide side : experiment.sides()) {
      boolean tellsMore = side.rounds().calls() > 0 && side.part() != WorkloadRun.Part.SEARCHES;
      if ((tellsMore || !compared.contains(side.caseName())) && !repeatsMix(side)) {
        sides.add(side);
      }
    }
    DoubleFunction<String> time =
        Numbers.inOneUnit(
            sides.stream().flatMapToDouble(side -> side.value(Metric.TIME).stream()),
            Metric.Unit.NANOSECONDS);
    return sides.stream()
        .map(side -> row(side, !compared.contains(side.caseName()), time))
        .toList();
  }

  public static List<List<String>> wideRows(JudgedExperiment experiment) {
    return rows(experiment).stream()
        .map(row -> Stream.concat(row.cells().stream(), Stream.of(row.more())).toList())
        .toList();
  }

  private static boolean repeatsMix(ComparisonSide side) {
    return !side.isMix()
        && side.experiment().requests().stream()
            .anyMatch(
                each ->
                    each.workload() instanceof WorkloadRun.Mix mix && mix.weights().size() == 1);
  }

  private static Row row(ComparisonSide side, boolean alone, DoubleFunction<String> time) {
    long calls = side.rounds().calls();
    List<String> cells = new ArrayList<>(List.of(Wording.request(side), side.name()));
    cells.add(calls == 0 ? Numbers.NONE : Numbers.exact((double) calls));
    cells.add(Numbers.orNone(side.rate(), rate -> Numbers.rate(rate, side.workload().unit())));
    for (Metric metric : List.of(Metric.TIME, Metric.P50, Metric.P95, Metric.P99)) {
      cells.add(Numbers.orNone(side.value(metric), time));
    }
    String remarks = side.problem().orElseGet(() -> String.join("; ", LoadWording.remarks(side)));
    String missing = MetricWording.missingPercentiles(side).orElse("");
    String notes = alone ? String.join("; ", side.measurement().notes()) : "";
    return new Row(cells, Wording.join("; ", remarks, otherMetrics(side), missing, notes));
  }

  private static String otherMetrics(ComparisonSide side) {
    return MetricWording.byLabel(side).entrySet().stream()
        .filter(each -> !IN_COLUMNS.contains(each.getValue()))
        .filter(each -> side.value(each.getValue()).isPresent())
        .map(each -> each.getKey() + " " + value(side, each.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static String value(ComparisonSide side, Metric metric) {
    Optional<RatioInterval> interval =
        metric.equals(Metric.HIGHEST_RATE) ? SideInterval.of(side, metric) : Optional.empty();
    return interval
        .map(own -> Numbers.withInterval(own, metric))
        .orElse(Numbers.value(side, metric));
  }
}
