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
  private static final int CPU_BLOCKS_IN_A_BLOCK = 4;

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

  void round(Collection<BenchmarkCase> chosen, Consumer<Schedule.Observation> observations) {
    List<BenchmarkCase> timed = variants.stream().filter(chosen::contains).toList();
    if (timed.isEmpty()) {
      return;
    }
    Probes probes = Probes.ofRequest(null, timed.get(0).isIngest());
    // An ingest reads the processor time itself, without that of creating and deleting its index.
    boolean readsCpu = durations.cpu() && !timed.get(0).isIngest();
    Draw draw = draw(timed, durations.block());
    Duration cpuLength = durations.block().dividedBy(CPU_BLOCKS_IN_A_BLOCK);
    Draw cpuDraw = draw.shortened(CPU_BLOCKS_IN_A_BLOCK);
    for (Block block :
        orders.computeIfAbsent(timed, any -> new BalancedOrder<>(blocks(timed), random)).next()) {
      Map<BenchmarkCase, Function<Timing, Map<String, Double>>> readings = new HashMap<>();
      block.cases().forEach(each -> readings.put(each, probes.start(each)));
      List<Lane> lanes =
          readsCpu && block.isForked()
              ? block.timeWithCpu(draw, durations.block())
              : block.time(draw, durations.block());
      List<Lane> withCpu =
          readsCpu
                  && !block.isForked()
                  && block.cases().stream().anyMatch(each -> each.cpuNanos().isPresent())
              ? block.timeWithCpu(cpuDraw, cpuLength)
              : lanes;
      for (Lane lane : lanes) {
        BenchmarkCase each = lane.benchmark();
        Timing timing = lane.timing();
        each.estimate(timing.meanNanos());
        Map<String, Double> measured = requireNonNull(readings.get(each)).apply(timing);
        withCpu.stream()
            .filter(own -> own.benchmark().equals(each))
            .forEach(own -> measured.putAll(own.cpuValues()));
        observations.accept(new Schedule.Observation(each.id(), timing, measured, Saturation.NONE));
      }
    }
  }
}
