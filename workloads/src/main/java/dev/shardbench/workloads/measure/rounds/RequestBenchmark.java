package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BalancedOrder;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Timing;
import dev.shardbench.workloads.measure.ValueShares;
import dev.shardbench.workloads.measure.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** One request's variants, which get the same parameter values in each round. */
final class RequestBenchmark {
  private static final int MAX_VALUES_PER_ROUND = 200;
  private static final int NAMES_SHOWN = 3;

  /** A block in which only the counters are read is this many times shorter. */
  private static final int COUNTED_BLOCKS_IN_A_BLOCK = 4;

  private final InTurns workload;

  private final List<BenchmarkCase> variants;
  private final List<ValueShares.Value> values;
  private final Durations durations;
  private final Clock clock;
  private final Random random;
  private final Map<List<BenchmarkCase>, BalancedOrder<Turns>> orders = new HashMap<>();
  private List<List<ValueShares.Value>> strata = List.of();
  private int nextValue;

  RequestBenchmark(
      InTurns workload, Workload.Cases cases, Durations durations, Clock clock, Random random) {
    this.workload = workload;
    this.variants = cases.variants();
    this.values = cases.values().all();
    this.durations = durations;
    this.clock = clock;
    this.random = random;
    nextValue = random.nextInt(1 << 20);
  }

  List<BenchmarkCase> variants() {
    return variants;
  }

  List<Turns> turns(Collection<BenchmarkCase> chosen) {
    return Turns.of(variants.stream().filter(chosen::contains).toList(), clock, random);
  }

  /** Times each checked value, and keeps the strata for every later round. */
  void findStrata(Set<BenchmarkCase> chosen, Samples samples) {
    if (values.size() > 1) {
      strata = new Strata(variants, turns(chosen), durations.block()).find(values);
      samples.setStrata(
          variants.get(0).id().request(), strata.stream().map(RequestBenchmark::describe).toList());
    }
  }

  private static CheckedValues.Stratum describe(List<ValueShares.Value> stratum) {
    List<String> names =
        stratum.stream()
            .sorted(Comparator.comparingDouble(value -> -value.share()))
            .limit(NAMES_SHOWN)
            .map(ValueShares.Value::name)
            .toList();
    return new CheckedValues.Stratum(names, stratum.size(), ValueShares.share(stratum));
  }

  /** New values: as many as the slowest of these variants gets through in that time. */
  RoundValues draw(List<BenchmarkCase> timed, Duration length) {
    double slowest = timed.stream().mapToDouble(BenchmarkCase::estimatedNanos).max().orElse(1);
    int count =
        values.size() == 1
            ? 1
            : (int) Math.max(1, Math.min(MAX_VALUES_PER_ROUND, length.toNanos() / slowest));
    if (!strata.isEmpty()) {
      return RoundValues.of(strata, count, random);
    }
    nextValue += count;
    return RoundValues.of(IntStream.range(nextValue - count, nextValue).boxed().toList());
  }

  List<Schedule.Observation> round(Collection<BenchmarkCase> chosen) {
    List<BenchmarkCase> timed = variants.stream().filter(chosen::contains).toList();
    List<Schedule.Observation> observations = new ArrayList<>();
    if (timed.isEmpty()) {
      return observations;
    }
    Probes probes = workload.probes();
    RoundValues draw = draw(timed, durations.block());
    for (Turns turns :
        orders.computeIfAbsent(timed, any -> new BalancedOrder<>(turns(timed), random)).next()) {
      boolean inOwnTurns = turns.isForked() || workload.hasLongCalls();
      Probes inline = durations.counters() && inOwnTurns ? probes : Probes.NONE;
      List<VariantTimer> timers = turns.time(draw, durations.block(), inline);
      List<VariantTimer> counted = timers;
      if (durations.counters()
          && !inOwnTurns
          && turns.cases().stream().anyMatch(probes::canCount)) {
        Duration length = durations.block().dividedBy(COUNTED_BLOCKS_IN_A_BLOCK);
        counted = turns.time(draw.shortened(COUNTED_BLOCKS_IN_A_BLOCK), length, probes);
      }
      Map<BenchmarkCase, Map<String, Double>> counts = new HashMap<>();
      counted.forEach(timer -> counts.put(timer.benchmark(), timer.counted()));
      for (VariantTimer timer : timers) {
        BenchmarkCase each = timer.benchmark();
        Timing timing = probes.read(timer.timing().with(counts.getOrDefault(each, Map.of())));
        each.estimate(timing.meanNanos());
        observations.add(
            new Schedule.Observation(each, Sample.Outcome.MEASURED, timing, Saturation.NONE));
      }
    }
    return observations;
  }
}
