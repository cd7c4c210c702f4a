package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.targets.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Variants of one request that take turns while nothing else runs, so that a disturbance hits them
 * all alike: call by call on servers, and in short slices in forks.
 */
record Block(
    List<BenchmarkCase> cases, BalancedOrder<BenchmarkCase> order, Clock clock, Random random) {
  /** Long enough to refill the processor's caches, and shorter than a neighbour's bursts. */
  private static final Duration SLICE = Duration.ofMillis(15);

  /**
   * A block whose calls have become far slower than planned ends at this multiple of its length.
   */
  private static final int MAX_OVERRUN = 10;

  /** As few blocks as the variants' timers and shared state allow. */
  static List<Block> of(List<BenchmarkCase> variants, Clock clock, Random random) {
    List<List<BenchmarkCase>> groups = new ArrayList<>();
    for (BenchmarkCase variant : variants) {
      groups.stream()
          .filter(
              group ->
                  group.stream().allMatch(other -> canAlternate(variant.driver(), other.driver())))
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(variant), () -> groups.add(new ArrayList<>(List.of(variant))));
    }
    return groups.stream()
        .map(group -> new Block(group, new BalancedOrder<>(group, random), clock, random))
        .toList();
  }

  private static boolean canAlternate(Driver one, Driver other) {
    Map<?, ?> state = other.sharedState();
    return one.fork().isPresent() == other.fork().isPresent()
        && one.sharedState().entrySet().stream()
            .allMatch(
                each ->
                    !state.containsKey(each.getKey())
                        || each.getValue().equals(state.get(each.getKey())));
  }

  /**
   * Times each case on the same values, for about {@code length}. Whole passes, one at least, give
   * a fast variant and a slow one the same mix. A case that fails is left out.
   */
  List<Lane> time(Draw draw, Duration length) {
    return time(draw, length, false);
  }

  /**
   * The same, with the processor time read around each turn. Variants on one server share its
   * counters, so each then makes all its calls in one turn.
   */
  List<Lane> timeWithCpu(Draw draw, Duration length) {
    return time(draw, length, true);
  }

  boolean isForked() {
    return cases.get(0).driver().fork().isPresent();
  }

  private List<Lane> time(Draw draw, Duration length, boolean readsCpu) {
    List<Lane> lanes = new ArrayList<>();
    long seed = random.nextLong();
    try {
      cases.forEach(
          each -> each.attempt(() -> new Lane(each, draw, seed, readsCpu)).ifPresent(lanes::add));
      if (isForked() || readsCpu) {
        inSlices(lanes, draw.positions().size(), length);
      } else {
        callByCall(lanes, draw.positions().size(), length);
      }
      return lanes.stream().filter(Lane::isAlive).toList();
    } finally {
      lanes.forEach(Lane::close);
    }
  }

  /**
   * The passes are counted beforehand. Ending at a set time would end on a slow call more often
   * than on a fast one, and so overstate the noisier variant.
   */
  private void callByCall(List<Lane> lanes, int count, Duration length) {
    long planned = length.toNanos() * lanes.size();
    double pass = lanes.stream().mapToDouble(lane -> passNanos(lane, count)).sum();
    long passes = Math.max(1, Math.round(planned / pass));
    long limit = clock.nanos() + MAX_OVERRUN * planned;
    long calls = 0;
    do {
      for (int i = 0; i < count; i++) {
        calls++;
        for (Lane lane : nextOrder(lanes)) {
          lane.advanceTo(calls);
        }
      }
    } while (calls < passes * count
        && clock.nanos() < limit
        && lanes.stream().anyMatch(Lane::isAlive));
  }

  private static double passNanos(Lane lane, int count) {
    return count * Math.max(1, lane.benchmark().estimatedNanos());
  }

  /** The order goes on from round to round, since a round of slow calls has only one turn. */
  private List<Lane> nextOrder(List<Lane> lanes) {
    List<Lane> ordered = new ArrayList<>(lanes.size());
    for (BenchmarkCase each : order.next()) {
      for (Lane lane : lanes) {
        if (lane.benchmark().equals(each)) {
          ordered.add(lane);
        }
      }
    }
    return ordered;
  }

  /** A fast variant makes more passes, since a slice of a few calls would time cold caches. */
  private void inSlices(List<Lane> lanes, int count, Duration length) {
    Map<Lane, Long> calls = new HashMap<>();
    double longest = 0;
    for (Lane lane : lanes) {
      double pass = passNanos(lane, count);
      long passes = Math.max(1, Math.round(length.toNanos() / pass));
      calls.put(lane, passes * count);
      longest = Math.max(longest, passes * pass);
    }
    long turns = isForked() ? (long) Math.ceil(longest / SLICE.toNanos()) : 1;
    // More turns than the slowest variant has calls would cut the others' slices short.
    turns = Math.min(turns, calls.values().stream().mapToLong(each -> each).min().orElse(0));
    long limit = clock.nanos() + (long) (MAX_OVERRUN * longest * lanes.size());
    for (long turn = 1; turn <= turns; turn++) {
      boolean overrun = clock.nanos() >= limit;
      for (Lane lane : nextOrder(lanes)) {
        long target = requireNonNull(calls.get(lane)) * turn / turns;
        // The last turn ends each variant's pass.
        lane.advanceTo(overrun ? (target + count - 1) / count * count : target);
      }
      if (overrun) {
        return;
      }
    }
  }
}
