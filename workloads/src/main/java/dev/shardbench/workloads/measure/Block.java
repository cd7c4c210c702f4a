package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.ExtraWork;
import dev.shardbench.workloads.targets.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/**
 * Variants of one request that are timed together while nothing else runs: one in a fork, or
 * several that take turns call by call, so that a disturbance hits them all alike.
 */
record Block(List<BenchmarkCase> cases, Clock clock, Random random) {
  /** One variant's client and times within a block. */
  private record Lane(
      BenchmarkCase benchmark,
      Driver.Client client,
      ExtraWork extra,
      Histogram nanos,
      LongSummaryStatistics exact) {
    void call(int position) {
      benchmark
          .attempt(
              () -> client.time(position) + (extra.repeatsThisCall() ? client.time(position) : 0))
          .ifPresent(
              time -> {
                nanos.recordValue(time);
                exact.accept(time);
              });
    }

    boolean isAlive() {
      return benchmark.problem() == null;
    }
  }

  /** One block for each fork, and as few as their shared state allows for the other variants. */
  static List<Block> of(List<BenchmarkCase> variants, Clock clock, Random random) {
    List<Block> blocks = new ArrayList<>();
    for (BenchmarkCase variant : variants) {
      blocks.stream()
          .filter(
              block ->
                  block.cases.stream()
                      .allMatch(other -> canAlternate(variant.driver(), other.driver())))
          .findFirst()
          .ifPresentOrElse(
              block -> block.cases.add(variant),
              () -> blocks.add(new Block(new ArrayList<>(List.of(variant)), clock, random)));
    }
    return blocks;
  }

  private static boolean canAlternate(Driver one, Driver other) {
    Map<?, ?> state = other.sharedState();
    return one.fork().isEmpty()
        && other.fork().isEmpty()
        && one.sharedState().entrySet().stream()
            .allMatch(
                each ->
                    !state.containsKey(each.getKey())
                        || each.getValue().equals(state.get(each.getKey())));
  }

  Optional<Driver.Fork> fork() {
    return cases.get(0).driver().fork();
  }

  /**
   * Times each case on the same {@code count} parameter values, in whole passes, for {@code length}
   * on average. A case that fails is left out.
   */
  Map<BenchmarkCase, Timing> time(int from, int count, Duration forkWarmUp, Duration length) {
    BenchmarkCase first = cases.get(0);
    return fork()
        .map(
            fork ->
                first
                    .attempt(
                        () ->
                            Map.of(
                                first,
                                fork.time(
                                    first.calls(from, count),
                                    forkWarmUp,
                                    length,
                                    first.extraWork())))
                    .orElse(Map.of()))
        .orElseGet(() -> alternate(from, count, length));
  }

  private Map<BenchmarkCase, Timing> alternate(int from, int count, Duration length) {
    List<Lane> lanes = new ArrayList<>();
    try {
      for (BenchmarkCase each : cases) {
        each.attempt(() -> each.driver().prepare(each.calls(from, count)).get())
            .ifPresent(
                client ->
                    lanes.add(
                        new Lane(
                            each,
                            client,
                            new ExtraWork(each.extraWork()),
                            Timing.newHistogram(),
                            new LongSummaryStatistics())));
      }
      BalancedOrder<Lane> order = new BalancedOrder<>(lanes, random);
      long end = clock.nanos() + length.toNanos() * lanes.size();
      do {
        for (int position = 0; position < count; position++) {
          for (Lane lane : order.next()) {
            lane.call(position);
          }
        }
      } while (clock.nanos() < end && lanes.stream().anyMatch(Lane::isAlive));
      return lanes.stream()
          .filter(Lane::isAlive)
          .collect(
              Collectors.toMap(
                  Lane::benchmark,
                  lane ->
                      new Timing(
                          lane.exact().getAverage(), lane.nanos(), null, 0, null, Map.of())));
    } finally {
      lanes.forEach(lane -> lane.client().close());
    }
  }
}
