package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.ValueSweep;
import dev.shardbench.workloads.targets.Timing;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One request's variants, which get the same parameter values in each round. */
public final class RequestBenchmark {
  private static final int MAX_VALUES_PER_ROUND = 200;
  private static final int NAMES_SHOWN = 3;

  private final List<BenchmarkCase> variants;
  private final List<SweptValues.Value> values;
  private final MeasurementDurations durations;
  private final Clock clock;
  private final Random random;
  private final Map<List<BenchmarkCase>, BalancedOrder<Block>> orders = new HashMap<>();
  private List<List<SweptValues.Value>> strata = List.of();
  private int nextValue;

  public RequestBenchmark(
      List<BenchmarkCase> variants,
      SweptValues values,
      MeasurementDurations durations,
      Clock clock,
      Random random) {
    this.variants = variants;
    this.values = values.all();
    this.durations = durations;
    this.clock = clock;
    this.random = random;
    nextValue = random.nextInt(1 << 20);
  }

  List<BenchmarkCase> variants() {
    return variants;
  }

  List<Block> blocks(Collection<BenchmarkCase> chosen) {
    return Block.of(variants.stream().filter(chosen::contains).toList(), clock, random);
  }

  /** Times each swept value, and keeps the strata for every later round. */
  void sweep(Samples samples) {
    if (values.size() > 1) {
      strata = new Strata(variants, blocks(variants), durations.block()).find(values);
      samples.setStrata(
          variants.get(0).id().request(), strata.stream().map(RequestBenchmark::describe).toList());
    }
  }

  private static ValueSweep.Stratum describe(List<SweptValues.Value> stratum) {
    List<String> names =
        stratum.stream()
            .sorted(Comparator.comparingDouble(value -> -value.share()))
            .limit(NAMES_SHOWN)
            .map(SweptValues.Value::name)
            .toList();
    return new ValueSweep.Stratum(names, stratum.size(), SweptValues.share(stratum));
  }

  /** New values: as many as the slowest of these variants gets through in that time. */
  Draw draw(List<BenchmarkCase> timed, Duration length) {
    double slowest = timed.stream().mapToDouble(BenchmarkCase::estimatedNanos).max().orElse(1);
    int count =
        values.size() == 1
            ? 1
            : (int) Math.max(1, Math.min(MAX_VALUES_PER_ROUND, length.toNanos() / slowest));
    if (!strata.isEmpty()) {
      return Draw.of(strata, count, random);
    }
    nextValue += count;
    return Draw.of(IntStream.range(nextValue - count, nextValue).boxed().toList());
  }

  void round(
      Collection<BenchmarkCase> chosen,
      Probes probes,
      Consumer<Schedule.Observation> observations) {
    List<BenchmarkCase> timed = variants.stream().filter(chosen::contains).toList();
    if (timed.isEmpty()) {
      return;
    }
    Draw draw = draw(timed, durations.block());
    for (Block block :
        orders.computeIfAbsent(timed, any -> new BalancedOrder<>(blocks(timed), random)).next()) {
      Map<BenchmarkCase, Function<Timing, Map<String, Double>>> readings = new HashMap<>();
      block.cases().forEach(each -> readings.put(each, probes.start(each.driver())));
      for (Lane lane : block.time(draw, durations.block())) {
        BenchmarkCase each = lane.benchmark();
        Timing timing = lane.timing();
        each.estimate(timing.meanNanos());
        observations.accept(
            new Schedule.Observation(
                each.id(),
                timing,
                requireNonNull(readings.get(each)).apply(timing),
                Saturation.NONE));
      }
    }
  }
}
