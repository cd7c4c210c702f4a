package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A decision's variants side by side, all on the same requests. */
public record Totals(List<String> requests, List<Row> rows) {
  /**
   * A variant at one point. A value that is not known is NaN.
   *
   * @param candidate null for a baseline
   * @param decisive its sides on the {@link #requests}
   * @param ingests those that time its indexing
   */
  public record Row(
      @Nullable Candidate candidate,
      List<ComparisonSide> decisive,
      List<ComparisonSide> ingests,
      Optional<Projection> projection) {
    public ComparisonSide first() {
      return decisive.get(0);
    }

    public boolean refused() {
      return decisive.stream().anyMatch(ComparisonSide::refused);
    }

    /** Over the decisive requests, by their weights. */
    public double mean(Metric metric) {
      if ((candidate != null && candidate.invalid().isPresent())
          || (metric.equals(Metric.TIME) && first().saturated())) {
        return Double.NaN;
      }
      return mean(side -> side.value(metric).orElse(Double.NaN));
    }

    /** The same as it was measured at one size. */
    public double meanAt(FullSize.Size size, Metric metric) {
      return mean(
          side ->
              size.samples(side.request(), side.name()).stream()
                  .mapToDouble(each -> each.value(metric))
                  .average()
                  .orElse(Double.NaN));
    }

    private double mean(ToDoubleFunction<ComparisonSide> value) {
      ToDoubleFunction<ComparisonSide> weight = side -> side.requestRun().weightOrOne();
      return decisive.stream()
              .mapToDouble(side -> weight.applyAsDouble(side) * value.applyAsDouble(side))
              .sum()
          / decisive.stream().mapToDouble(weight).sum();
    }

    public double ofIngests(Metric metric) {
      return ingests.stream()
          .mapToDouble(side -> side.value(metric).orElse(Double.NaN))
          .reduce(Double::sum)
          .orElse(Double.NaN);
    }

    public double disk() {
      if (projection.isPresent()) {
        return projection.get().disk(first().name()).map(RatioInterval::ratio).orElse(Double.NaN);
      }
      long built = first().variantRun().bytes();
      return built > 0 ? (double) built : ofIngests(Metric.DISK);
    }
  }

  /** One for each set of requests that some variant's total is made of. */
  public static List<Totals> of(Decision decision) {
    Map<List<String>, Map<CaseName, Row>> tables = new LinkedHashMap<>();
    for (ExperimentRun point : decision.experiment().points()) {
      for (Row row : rows(decision, point)) {
        List<String> requests =
            row.decisive.stream().map(ComparisonSide::request).distinct().sorted().toList();
        Map<CaseName, Row> table = tables.computeIfAbsent(requests, any -> new LinkedHashMap<>());
        table.putIfAbsent(row.first().caseName(), row);
      }
    }
    List<Totals> all = new ArrayList<>();
    tables.forEach((requests, rows) -> all.add(new Totals(requests, List.copyOf(rows.values()))));
    return all;
  }

  private static List<Row> rows(Decision decision, ExperimentRun point) {
    List<ComparisonSide> sides =
        decision
            .experiment()
            .projection(point)
            .map(Projection::sides)
            .orElseGet(() -> decision.experiment().sides(point));
    List<Row> rows = new ArrayList<>();
    for (Candidate each : decision.candidatesAt(point)) {
      List<Comparison> decisive =
          each.decisive().stream().sorted(Comparator.comparing(Comparison::request)).toList();
      rows.add(row(null, decisive.stream().map(Comparison::baseline).toList(), decision));
      rows.add(row(each, decisive.stream().map(Comparison::variant).toList(), decision));
    }
    if (decision.candidates().isEmpty()) {
      for (VariantRun alone : decision.variants()) {
        Stream.of(WorkloadRun.Part.values())
            .map(part -> of(sides, alone, part))
            .filter(each -> !each.isEmpty())
            .findFirst()
            .ifPresent(decisive -> rows.add(row(null, decisive, decision)));
      }
    }
    return rows;
  }

  private static Row row(
      @Nullable Candidate candidate, List<ComparisonSide> decisive, Decision decision) {
    ExperimentRun point = decisive.get(0).experiment();
    List<ComparisonSide> ingests =
        of(
            decision.experiment().sides(point),
            decisive.get(0).variantRun(),
            WorkloadRun.Part.INDEXING);
    return new Row(candidate, decisive, ingests, decision.experiment().projection(point));
  }

  private static List<ComparisonSide> of(
      List<ComparisonSide> sides, VariantRun variant, WorkloadRun.Part part) {
    return sides.stream()
        .filter(
            side ->
                side.name().equals(variant.name()) && side.part() == part && !side.findsNothing())
        .toList();
  }
}
