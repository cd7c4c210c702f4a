package dev.shardbench.workloads.measure.load;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Timeline.Statistic;
import dev.shardbench.workloads.measure.load.BlockPlan.CallStream;
import dev.shardbench.workloads.targets.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Reads a cluster's statistics during one block. */
final class ServerWatch {
  /** A node keeps those of its process and its JVM for a second. */
  private static final long PERIOD_NANOS = Duration.ofMillis(1020).toNanos();

  private final Supplier<Map<Statistic, Double>> cluster;

  /** Each has the means over one period. */
  private final List<Map<Statistic, Double>> periods = new ArrayList<>();

  ServerWatch(Supplier<Map<Statistic, Double>> cluster) {
    this.cluster = cluster;
  }

  /** A block of under a second gets no reading. */
  void addTo(Map<CallStream, Supplier<Driver.Client>> streams, long start, Duration block) {
    long count = block.toSeconds() == 0 ? 0 : 1 + (long) (1.025 * block.toNanos() / PERIOD_NANOS);
    List<Long> times = LongStream.range(0, count).mapToObj(i -> start + i * PERIOD_NANOS).toList();
    streams.put(
        CallStream.of("statistics", 1, new Arrivals.Listed(times), times.size()), () -> this::read);
  }

  private long read(int reading) {
    Map<Statistic, Double> means = cluster.get();
    if (reading > 0) {
      periods.add(means);
    }
    return 0;
  }

  /** The means between two times of the timed part, as far as they were read. */
  Map<Statistic, Double> between(long from, long to) {
    Map<Statistic, Double> sums = new EnumMap<>(Statistic.class);
    Map<Statistic, Double> covered = new EnumMap<>(Statistic.class);
    for (int i = (int) (from / PERIOD_NANOS); i < periods.size() && i * PERIOD_NANOS < to; i++) {
      double nanos =
          (double) (Math.min(to, (i + 1) * PERIOD_NANOS) - Math.max(from, i * PERIOD_NANOS));
      periods
          .get(i)
          .forEach(
              (statistic, mean) -> {
                sums.merge(statistic, mean * nanos, Double::sum);
                covered.merge(statistic, nanos, Double::sum);
              });
    }
    sums.replaceAll(
        (statistic, sum) -> Math.rint(1e4 * sum / requireNonNull(covered.get(statistic))) / 1e4);
    return sums;
  }
}
