package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.verdict.Candidate;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.ValueRatios;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A decision's variants side by side. A column in which nothing was measured is left out. */
public record DecisionTable(List<String> head, List<List<String>> rows) {
  /** A variant at one point. {@code candidate} is null for a baseline. */
  private record Row(
      ExperimentRun point,
      VariantRun variant,
      @Nullable Candidate candidate,
      List<ComparisonSide> decisive) {
    Stream<ComparisonSide> ingests() {
      return ComparisonSide.all(point).stream()
          .filter(side -> side.isIngest() && side.name().equals(variant.name()));
    }

    /** Over the decisive requests, by their weights; NaN unless all have a value. */
    double mean(Metric metric) {
      ToDoubleFunction<ComparisonSide> weight =
          side -> requireNonNullElse(side.requestRun().weight(), 1.0);
      boolean valid =
          candidate == null ? point.failure() == null : candidate.withoutVerdict().isEmpty();
      return !valid
              || (metric.is(Metric.TIME) && decisive.stream().anyMatch(ComparisonSide::saturated))
          ? Double.NaN
          : decisive.stream()
                  .mapToDouble(
                      side -> weight.applyAsDouble(side) * side.value(metric).orElse(Double.NaN))
                  .sum()
              / decisive.stream().mapToDouble(weight).sum();
    }

    double ofIngests(Metric metric) {
      return ingests()
          .mapToDouble(side -> side.value(metric).orElse(Double.NaN))
          .reduce(Double::sum)
          .orElse(Double.NaN);
    }

    double disk() {
      long loaded = variant.indices().stream().mapToLong(IndexLayout::bytes).sum();
      return loaded > 0 ? (double) loaded : ofIngests(Metric.DISK);
    }
  }

  public static DecisionTable of(Decision decision) {
    List<Row> rows = rows(decision);
    boolean ingest =
        rows.stream().flatMap(row -> row.decisive().stream()).allMatch(ComparisonSide::isIngest);
    boolean highest =
        Optional.ofNullable(decision.experiment().first().traffic())
            .map(TrafficPlan::limit)
            .isPresent();
    Map<String, List<String>> columns = new LinkedHashMap<>();
    columns.put(
        "Variant",
        rows.stream().map(row -> row.variant().name() + Wording.at(row.point())).toList());
    columns.put(
        highest ? "Highest rate" : ingest ? "Indexing" : "Time per call",
        numbers(
            rows,
            highest ? Metric.Unit.PER_SECOND : Metric.Unit.NANOSECONDS,
            row -> row.mean(highest ? Metric.HIGHEST_RATE : Metric.TIME)));
    if (!decision.candidates().isEmpty()) {
      columns.put("Against the baseline", rows.stream().map(row -> result(row, rows)).toList());
    }
    columns.put(
        "Loses most on",
        rows.stream()
            .map(row -> row.candidate() == null ? Numbers.NONE : worst(row.candidate()))
            .toList());
    columns.put(
        ingest ? "CPU per document" : "CPU per call",
        numbers(rows, Metric.Unit.NANOSECONDS, row -> row.mean(Metric.CPU)));
    columns.put("Disk", numbers(rows, Metric.Unit.BYTES, Row::disk));
    columns.put(
        "Skew",
        rows.stream()
            .map(
                row ->
                    row.variant().skew().stream()
                        .mapToObj(Numbers::times)
                        .findFirst()
                        .orElse(Numbers.NONE))
            .toList());
    columns.putIfAbsent(
        "Indexing", numbers(rows, Metric.Unit.NANOSECONDS, row -> row.ofIngests(Metric.TIME)));
    columns.values().removeIf(cells -> cells.stream().allMatch(Numbers.NONE::equals));
    return new DecisionTable(
        List.copyOf(columns.keySet()),
        IntStream.range(0, rows.size())
            .mapToObj(i -> columns.values().stream().map(cells -> cells.get(i)).toList())
            .toList());
  }

  /** Whether the column holds numbers. */
  public boolean isNumeric(int column) {
    return column > 0
        && !head.get(column).startsWith("Against")
        && !head.get(column).startsWith("Loses");
  }

  private static List<Row> rows(Decision decision) {
    List<Row> rows = new ArrayList<>();
    for (ExperimentRun point : decision.experiment().points()) {
      List<Candidate> here =
          decision.candidates().stream()
              .filter(each -> Objects.equals(each.point().point(), point.point()))
              .toList();
      for (VariantRun named : decision.variants()) {
        Candidate own =
            here.stream()
                .filter(each -> each.variant().name().equals(named.name()))
                .findFirst()
                .orElse(null);
        Set<String> requests =
            (own != null
                    ? Stream.of(own)
                    : here.stream().filter(each -> each.baseline().name().equals(named.name())))
                .flatMap(each -> each.decisive().stream())
                .map(Comparison::request)
                .collect(Collectors.toSet());
        List<ComparisonSide> sides =
            ComparisonSide.all(point).stream()
                .filter(side -> side.name().equals(named.name()))
                .toList();
        boolean searches = sides.stream().anyMatch(side -> !side.isIngest());
        List<ComparisonSide> decisive =
            sides.stream()
                .filter(
                    side ->
                        here.isEmpty()
                            ? (point.traffic() != null
                                ? side.isMix()
                                : side.isIngest() != searches && !side.findsNothing())
                            : requests.contains(side.request()))
                .toList();
        if (!decisive.isEmpty()) {
          rows.add(new Row(point, decisive.get(0).variantRun(), own, decisive));
        }
      }
    }
    return rows;
  }

  private static List<String> numbers(
      List<Row> rows, Metric.Unit unit, ToDoubleFunction<Row> value) {
    double[] values = rows.stream().mapToDouble(value).toArray();
    return Arrays.stream(values).mapToObj(Numbers.inOneUnit(Arrays.stream(values), unit)).toList();
  }

  private static String result(Row row, List<Row> rows) {
    Candidate candidate = row.candidate();
    if (candidate == null) {
      return "baseline";
    }
    int all =
        rows.stream()
            .filter(each -> each.variant().name().equals(candidate.baseline().name()))
            .mapToInt(each -> each.decisive().size())
            .max()
            .orElse(0);
    return Wording.withRange(Wording.estimate(candidate.total()), candidate.total())
        + (row.decisive().size() < all
            ? ", on " + row.decisive().size() + " of " + all + " requests"
            : "");
  }

  /** The request, or the values of one, with the largest slowdown. */
  private static String worst(Candidate candidate) {
    String worst =
        candidate
            .worstSearch()
            .map(each -> each.request() + ", " + Wording.result(each.outcome()))
            .orElse(Numbers.NONE);
    double largest =
        candidate.worstSearch().map(each -> Math.exp(each.outcome().logRatio())).orElse(1.0);
    for (Comparison each : candidate.decisive()) {
      for (ValueRatios.Unusual values :
          ValueRatios.of(each).map(ValueRatios::unusual).orElse(List.of())) {
        if (values.ratio() > Math.max(largest, 1 + each.outcome().settings().margin())) {
          largest = values.ratio();
          worst =
              each.request()
                  + " for "
                  + MethodWording.names(values.stratum())
                  + ", "
                  + Numbers.times(largest)
                  + " slower";
        }
      }
    }
    return worst;
  }
}
