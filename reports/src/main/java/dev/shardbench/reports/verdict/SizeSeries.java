package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.GrowthFit.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** The costs of two sides at each measured size, from the rounds that all of them share. */
record SizeSeries(List<Point> points, int rounds) {
  /** Empty without two such rounds. A rate's cost is its inverse. */
  static Optional<SizeSeries> of(
      FullSize full, ComparisonSide variant, ComparisonSide baseline, Metric metric) {
    List<Map<Integer, Double>> all = new ArrayList<>();
    for (FullSize.Size size : full.sizes()) {
      for (ComparisonSide side : List.of(variant, baseline)) {
        Map<Integer, Double> byRound = new HashMap<>();
        size.samples(side.request(), side.name()).stream()
            .filter(each -> Double.isFinite(each.value(metric)))
            .forEach(each -> byRound.put(each.round(), each.value(metric)));
        all.add(byRound);
      }
    }
    List<Integer> shared =
        all.get(0).keySet().stream()
            .filter(round -> all.stream().allMatch(each -> each.containsKey(round)))
            .sorted()
            .toList();
    double[] means =
        all.stream()
            .mapToDouble(
                each ->
                    shared.stream()
                        .mapToDouble(round -> requireNonNull(each.get(round)))
                        .average()
                        .orElse(0))
            .toArray();
    if (shared.size() < 2 || Arrays.stream(means).anyMatch(mean -> mean <= 0)) {
      return Optional.empty();
    }
    // By round and series, as a multiple of the series' mean.
    List<double[]> relative =
        shared.stream()
            .map(
                round ->
                    IntStream.range(0, means.length)
                        .mapToDouble(i -> requireNonNull(all.get(i).get(round)) / means[i])
                        .toArray())
            .toList();
    int power = metric.unit() == Metric.Unit.PER_SECOND ? -1 : 1;
    List<Point> points = new ArrayList<>();
    for (FullSize.Size size : full.sizes()) {
      int ours = 2 * points.size();
      points.add(
          new Point(
              (double) size.documents(),
              Math.pow(means[ours], power),
              Math.pow(means[ours + 1], power),
              error(
                  relative,
                  round ->
                      (round[ours] + round[ours + 1]) / 2
                          - Arrays.stream(round).average().orElseThrow()),
              error(relative, round -> round[ours] - round[ours + 1])));
    }
    return Optional.of(new SizeSeries(points, shared.size()));
  }

  private static double error(List<double[]> rounds, ToDoubleFunction<double[]> value) {
    SummaryStatistics values = new SummaryStatistics();
    rounds.forEach(round -> values.addValue(value.applyAsDouble(round)));
    return values.getStandardDeviation() / Math.sqrt(rounds.size());
  }

  Point largest() {
    return points.get(points.size() - 1);
  }

  /**
   * Whether more rounds would hardly narrow a projection, or its ratio is large beside their noise.
   */
  boolean isPrecise() {
    double allowed =
        Math.max(0.015, Math.abs(Math.log(largest().variant() / largest().baseline())) / 15);
    return points.stream().skip(1).allMatch(each -> each.ratioError() <= allowed);
  }
}
