package dev.shardbench.workloads.measure.rounds;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.ValueShares;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times each checked value on every variant, and sets apart those that behave differently. A round
 * of slow calls has room for few values, so without strata it would seldom meet a rare one.
 */
final class Strata {
  /** A ratio closer than this to the usual one changes no verdict. */
  private static final double MIN_RATIO_GAP = Math.log(1.1);

  /** Costly values would swing a variant's mean, even where their ratio is the usual one. */
  private static final double MIN_COST_GAP = Math.log(8);

  /** Three standard deviations, in median absolute deviations. */
  private static final double NOISE_GAPS = 3 * 1.48;

  /** The values in one stratum lie within this factor. */
  private static final double STRATUM_WIDTH = Math.log(2.5);

  private static final int CONFIRMATIONS = 2;
  private static final int MAX_PASSES = 5;
  private static final int MAX_UNUSUAL_STRATA = 7;

  /** A ratio of two variants' times or, with no baseline, one variant's time. */
  private record Quantity(BenchmarkCase variant, @Nullable BenchmarkCase baseline) {
    /** 0 once a variant has failed. */
    double logOf(Map<BenchmarkCase, Double> nanos) {
      double ours = nanos.getOrDefault(variant, 0.0);
      double theirs = baseline == null ? 1 : nanos.getOrDefault(baseline, 0.0);
      return ours > 0 && theirs > 0 ? Math.log(ours / theirs) : 0;
    }
  }

  /** A quantity's usual value, and how far from it a value is unusual. */
  private record Norm(Quantity quantity, double center, double gap) {
    /** 0 for a usual value, and otherwise its signed distance in strata. */
    int step(Map<BenchmarkCase, Double> nanos) {
      double distance = quantity.logOf(nanos) - center;
      return Math.abs(distance) < gap || (quantity.baseline() == null && distance < 0)
          ? 0
          : (int) Math.copySign(Math.ceil(Math.abs(distance) / STRATUM_WIDTH), distance);
    }
  }

  private final List<BenchmarkCase> variants;
  private final List<Turns> turns;
  private final Duration block;

  /** Each value's latest time on each variant. */
  private final Map<ValueShares.Value, Map<BenchmarkCase, Double>> times = new HashMap<>();

  Strata(List<BenchmarkCase> variants, List<Turns> turns, Duration block) {
    this.variants = variants;
    this.turns = turns;
    this.block = block;
  }

  /** The usual values first. Empty if there are no others. */
  List<List<ValueShares.Value>> find(List<ValueShares.Value> values) {
    time(values, MAX_PASSES);
    List<Norm> norms = new ArrayList<>();
    for (BenchmarkCase variant : variants) {
      norms.add(norm(new Quantity(variant, null), values));
      variants.stream()
          .filter(variant::hasBaseline)
          .forEach(baseline -> norms.add(norm(new Quantity(variant, baseline), values)));
    }
    Function<ValueShares.Value, List<Integer>> steps =
        value -> norms.stream().map(norm -> norm.step(timesOf(value))).toList();
    Predicate<ValueShares.Value> isUnusual =
        value -> steps.apply(value).stream().anyMatch(step -> step != 0);
    List<ValueShares.Value> unusual = values.stream().filter(isUnusual).toList();
    for (int i = 0; i < CONFIRMATIONS && !unusual.isEmpty(); i++) {
      // One pass clears most of those that only met a pause.
      time(unusual, i == 0 ? 1 : MAX_PASSES);
      unusual = unusual.stream().filter(isUnusual).toList();
    }
    List<List<ValueShares.Value>> strata =
        unusual.stream()
            .collect(Collectors.groupingBy(steps, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingDouble(stratum -> -cost(stratum)))
            .limit(MAX_UNUSUAL_STRATA)
            .toList();
    List<ValueShares.Value> usual = new ArrayList<>(values);
    strata.forEach(usual::removeAll);
    List<List<ValueShares.Value>> all =
        Stream.concat(Stream.of(usual), strata.stream()).filter(each -> !each.isEmpty()).toList();
    return all.size() == 1 ? List.of() : all;
  }

  /** A cheap pass is repeated, and each value gets the median of its times. */
  private void time(List<ValueShares.Value> values, int maxPasses) {
    double slowest = variants.stream().mapToDouble(BenchmarkCase::estimatedNanos).max().orElse(1);
    int passes =
        (int)
            Math.max(
                1, Math.min(maxPasses, MAX_PASSES * block.toNanos() / (slowest * values.size())));
    RoundValues draw = RoundValues.of(values.stream().map(ValueShares.Value::position).toList());
    Map<BenchmarkCase, List<double[]>> seen = new HashMap<>();
    for (int pass = 0; pass < passes; pass++) {
      for (Turns each : turns) {
        for (VariantTimer timer : each.time(draw, Duration.ZERO)) {
          seen.computeIfAbsent(timer.benchmark(), any -> new ArrayList<>()).add(timer.nanos());
        }
      }
    }
    for (int i = 0; i < values.size(); i++) {
      int slot = i;
      Map<BenchmarkCase, Double> own = new HashMap<>();
      seen.forEach(
          (variant, all) ->
              own.put(variant, median(all.stream().mapToDouble(nanos -> nanos[slot]))));
      times.put(values.get(i), own);
    }
  }

  private Map<BenchmarkCase, Double> timesOf(ValueShares.Value value) {
    return requireNonNull(times.get(value));
  }

  private Norm norm(Quantity quantity, List<ValueShares.Value> values) {
    double[] logs = values.stream().mapToDouble(value -> quantity.logOf(timesOf(value))).toArray();
    double center = median(Arrays.stream(logs));
    double noise = NOISE_GAPS * median(Arrays.stream(logs).map(log -> Math.abs(log - center)));
    return new Norm(
        quantity,
        center,
        quantity.baseline() == null ? MIN_COST_GAP : Math.max(MIN_RATIO_GAP, noise));
  }

  /** The time that its slowest variant spends on a stratum, for each call of the traffic. */
  private double cost(List<ValueShares.Value> stratum) {
    return stratum.stream()
        .mapToDouble(
            value -> value.share() * timesOf(value).values().stream().reduce(0.0, Math::max))
        .sum();
  }

  /** Of two in the middle, the one nearer 0: of two values, the unchanged one is the usual one. */
  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    double low = sorted[(sorted.length - 1) / 2];
    double high = sorted[sorted.length / 2];
    return Math.abs(low) <= Math.abs(high) ? low : high;
  }
}
