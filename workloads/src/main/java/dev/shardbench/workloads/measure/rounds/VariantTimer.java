package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Timing;
import dev.shardbench.workloads.targets.Driver;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** One variant's client and times within a block. */
final class VariantTimer implements AutoCloseable {
  private final BenchmarkCase benchmark;
  private final Driver.Client client;
  private final RoundValues draw;
  private final List<Integer> positions;
  private final double[] chances;
  private final double[] totals;
  private final Histogram histogram = Timing.newHistogram();
  private final Random random;
  private final Probes.Counters counters;
  private long calls;

  VariantTimer(BenchmarkCase benchmark, RoundValues draw, long seed, Probes counted) {
    counters = counted.new Counters(benchmark);
    this.benchmark = benchmark;
    this.draw = draw;
    positions = draw.positions();
    chances = draw.chances();
    totals = new double[positions.size()];
    random = new Random(seed);
    client = benchmark.driver().prepare(positions.stream().map(benchmark::call).toList()).get();
  }

  BenchmarkCase benchmark() {
    return benchmark;
  }

  boolean isAlive() {
    return benchmark.problem() == null;
  }

  /** Makes the draw's calls, over and over, until it has made so many in all. */
  void advanceTo(long target) {
    int count = (int) (target - calls);
    if (count == 0) {
      return;
    }
    int[] sends = new int[count];
    IntStream.Builder turn = IntStream.builder();
    for (int i = 0; i < count; i++) {
      int slot = (int) ((calls + i) % totals.length);
      sends[i] = 1 + benchmark.extraWork().repeats(positions.get(slot));
      for (int send = 0; send < sends[i]; send++) {
        turn.add(slot);
      }
    }
    int[] slots = turn.build().toArray();
    counters.start();
    Optional<long[]> times = benchmark.attempt(() -> client.time(slots));
    counters.stop();
    times.ifPresent(nanos -> record(sends, nanos));
    calls = target;
  }

  private void record(int[] sends, long[] nanos) {
    int next = 0;
    for (int i = 0; i < sends.length; i++) {
      int slot = (int) ((calls + i) % totals.length);
      long time = 0;
      for (int send = 0; send < sends[i]; send++) {
        time += nanos[next++];
      }
      totals[slot] += (double) time;
      if (random.nextDouble() < chances[slot]) {
        histogram.recordValue(time);
      }
    }
  }

  /** The mean time of each of the draw's calls. */
  double[] nanos() {
    double passes = (double) calls / totals.length;
    return Arrays.stream(totals).map(total -> total / passes).toArray();
  }

  /**
   * What the counters grew by for each call. A rare stratum has more calls than its share, so they
   * are weighted as time is.
   */
  Map<String, Double> counted() {
    return counters.perCall(Arrays.stream(totals).sum() / draw.mean(draw.means(nanos())));
  }

  Timing timing() {
    List<Double> means = draw.means(nanos());
    return new Timing(
            calls,
            histogram,
            Timing.newHistogram(),
            client.values(),
            client.phaseNanos(),
            means.size() == 1 ? List.of() : means)
        .with(Map.of(Metric.TIME.name(), draw.mean(means)));
  }

  @Override
  public void close() {
    client.close();
  }
}
