package dev.shardbench.workloads.measure.rounds;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BalancedOrder;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.targets.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;

/**
 * Variants of one request that take turns while nothing else runs, so that a disturbance hits them
 * all alike: call by call on servers, and in short slices in forks.
 */
record Turns(
    List<BenchmarkCase> cases, BalancedOrder<BenchmarkCase> order, Clock clock, Random random) {
  /** Long enough to refill the processor's caches, and shorter than a neighbour's bursts. */
  private static final Duration SLICE = Duration.ofMillis(15);

  /**
   * A block whose calls have become far slower than planned ends at this multiple of its length.
   */
  private static final int MAX_OVERRUN = 10;

  /** As few groups as the variants' timers and shared state allow. */
  static List<Turns> of(List<BenchmarkCase> variants, Clock clock, Random random) {
    List<List<BenchmarkCase>> groups = new ArrayList<>();
    for (BenchmarkCase variant : variants) {
      Predicate<BenchmarkCase> fits = other -> canAlternate(variant.driver(), other.driver());
      groups.stream()
          .filter(group -> group.stream().allMatch(fits))
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(variant), () -> groups.add(new ArrayList<>(List.of(variant))));
    }
    return groups.stream()
        .map(group -> new Turns(group, new BalancedOrder<>(group, random), clock, random))
        .toList();
  }

  private static boolean canAlternate(Driver one, Driver other) {
    Map<?, ?> state = other.sharedState();
    Map<?, ?> own = one.sharedState();
    return one.fork().isPresent() == other.fork().isPresent()
        && own.keySet().stream()
            .filter(state::containsKey)
            .allMatch(key -> Objects.equals(own.get(key), state.get(key)));
  }

  /**
   * Times each case on the same values, for about {@code length}. Whole passes, one at least, give
   * a fast variant and a slow one the same mix. A case that fails is left out.
   */
  List<VariantTimer> time(RoundValues draw, Duration length) {
    return time(draw, length, Probes.NONE);
  }

  /**
   * The same, with these probes' counters read around each turn. Variants on one server share its
   * counters, so each then makes all its calls in one turn.
   */
  List<VariantTimer> time(RoundValues draw, Duration length, Probes counted) {
    List<VariantTimer> timers = new ArrayList<>();
    long seed = random.nextLong();
    try {
      cases.forEach(
          each ->
              each.attempt(() -> new VariantTimer(each, draw, seed, counted))
                  .ifPresent(timers::add));
      if (isForked() || !counted.all().isEmpty()) {
        inSlices(timers, draw.positions().size(), length);
      } else {
        callByCall(timers, draw.positions().size(), length);
      }
      return timers.stream().filter(VariantTimer::isAlive).toList();
    } finally {
      timers.forEach(VariantTimer::close);
    }
  }

  boolean isForked() {
    return cases.get(0).driver().fork().isPresent();
  }

  /**
   * The passes are counted beforehand. Ending at a set time would end on a slow call more often
   * than on a fast one, and so overstate the noisier variant.
   */
  private void callByCall(List<VariantTimer> timers, int count, Duration length) {
    long planned = length.toNanos() * timers.size();
    double pass = timers.stream().mapToDouble(timer -> passNanos(timer, count)).sum();
    long passes = Math.max(1, Math.round(planned / pass));
    long limit = clock.nanos() + MAX_OVERRUN * planned;
    long calls = 0;
    do {
      for (int i = 0; i < count; i++) {
        calls++;
        for (VariantTimer timer : nextOrder(timers)) {
          timer.advanceTo(calls);
        }
      }
    } while (calls < passes * count
        && clock.nanos() < limit
        && timers.stream().anyMatch(VariantTimer::isAlive));
  }

  private static double passNanos(VariantTimer timer, int count) {
    return count * Math.max(1, timer.benchmark().estimatedNanos());
  }

  /** The order goes on from round to round, since a round of slow calls has only one turn. */
  private List<VariantTimer> nextOrder(List<VariantTimer> timers) {
    List<VariantTimer> ordered = new ArrayList<>(timers.size());
    for (BenchmarkCase each : order.next()) {
      for (VariantTimer timer : timers) {
        if (timer.benchmark().equals(each)) {
          ordered.add(timer);
        }
      }
    }
    return ordered;
  }

  /** A fast variant makes more passes, since a slice of a few calls would time cold caches. */
  private void inSlices(List<VariantTimer> timers, int count, Duration length) {
    Map<VariantTimer, Long> calls = new HashMap<>();
    double longest = 0;
    for (VariantTimer timer : timers) {
      double pass = passNanos(timer, count);
      long passes = Math.max(1, Math.round(length.toNanos() / pass));
      calls.put(timer, passes * count);
      longest = Math.max(longest, passes * pass);
    }
    long turns = isForked() ? (long) Math.ceil(longest / SLICE.toNanos()) : 1;
    // More turns than the slowest variant has calls would cut the others' slices short.
    turns = Math.min(turns, calls.values().stream().mapToLong(each -> each).min().orElse(0));
    long limit = clock.nanos() + (long) (MAX_OVERRUN * longest * timers.size());
    for (long turn = 1; turn <= turns; turn++) {
      boolean overrun = clock.nanos() >= limit;
      for (VariantTimer timer : nextOrder(timers)) {
        long target = requireNonNull(calls.get(timer)) * turn / turns;
        // The last turn ends each variant's pass.
        timer.advanceTo(overrun ? (target + count - 1) / count * count : target);
      }
      if (overrun) {
        return;
      }
    }
  }
}
