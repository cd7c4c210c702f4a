package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.TrafficPlan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Rounds under traffic: each variant in turn gets the same mix of requests, at a rate or at its
 * highest.
 */
public final class TrafficSchedule implements Schedule {
  private static final Duration MAX_UNPACED_WARM_UP = Duration.ofSeconds(3);
  private static final int MIN_CLIENTS = 16;

  /** A rate that we choose keeps one client this busy on the slowest idle variant. */
  private static final double CHOSEN_UTILISATION = 0.25;

  private static final double MAX_CHOSEN_RATE = 500;

  private final List<TrafficVariant> variants;
  private final Duration block;
  private final Schedule singleCalls;
  private final BalancedOrder<TrafficVariant> order;
  private final Random random;
  private final Map<TrafficVariant, RateSearch> searches = new HashMap<>();
  private TrafficPlan plan;
  private boolean mustChooseRate;

  /**
   * Nothing is sent yet.
   *
   * @param choosesRate whether the first warm-up gives the plan its rate
   * @param singleCalls warms the same cases, and so finds their times on an idle server
   */
  public TrafficSchedule(
      List<TrafficVariant> variants,
      TrafficPlan plan,
      boolean choosesRate,
      Duration block,
      Schedule singleCalls,
      Random random) {
    this.variants = variants;
    this.plan = plan;
    this.mustChooseRate = choosesRate;
    this.block = block;
    this.singleCalls = singleCalls;
    this.order = new BalancedOrder<>(variants, random);
    this.random = random;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return variants.stream().flatMap(variant -> variant.cases().stream()).toList();
  }

  @Override
  public Set<BenchmarkCase> timedWith(Set<BenchmarkCase> chosen) {
    return new LinkedHashSet<>(cases());
  }

  @Override
  public Optional<TrafficPlan> traffic() {
    return Optional.of(plan);
  }

  /** Single calls leave a server's code for concurrent ones, and for writes, cold. */
  @Override
  public void warmUp(Set<BenchmarkCase> cold) {
    singleCalls.warmUp(cold);
    TrafficBlock.Calls calls = drawCalls();
    if (mustChooseRate) {
      mustChooseRate = false;
      double slowest =
          variants.stream()
              .mapToDouble(variant -> TrafficBlock.idleNanos(variant.cases(), calls))
              .max()
              .orElseThrow();
      double rate =
          Math.max(lowestRate(), Math.min(MAX_CHOSEN_RATE, CHOSEN_UTILISATION * 1e9 / slowest));
      plan = at(BigDecimal.valueOf(rate).round(new MathContext(2)).doubleValue(), plan.clients());
    }
    TrafficPlan unpaced =
        new TrafficPlan(
            plan.limit() == null ? plan.clients() : Math.min(MIN_CLIENTS, plan.clients()),
            null,
            false,
            plan.mix());
    for (TrafficVariant variant : order.next()) {
      variant.run(unpaced, Collections.min(List.of(block, MAX_UNPACED_WARM_UP)), calls, false);
      if (plan.limit() != null) {
        searches
            .computeIfAbsent(
                variant,
                any ->
                    new RateSearch(
                        1e9 / TrafficBlock.idleNanos(variant.cases(), calls), lowestRate()))
            .locate(new RateBlocks(variant));
      } else if (variant.hasWrites()) {
        variant.run(plan, block, calls, true);
      }
    }
  }

  @Override
  public void round(Set<BenchmarkCase> chosen, Consumer<Observation> observations) {
    TrafficBlock.Calls calls = drawCalls();
    double shift = random.nextDouble();
    for (TrafficVariant variant : order.next()) {
      if (plan.limit() == null) {
        variant
            .run(plan, block, calls, true)
            .filter(variant::heldWriteRate)
            .ifPresent(ran -> ran.observe(ran.saturation(), observations));
      } else {
        RateBlocks blocks = new RateBlocks(variant);
        Saturation result = requireNonNull(searches.get(variant)).round(shift, blocks);
        blocks
            .last
            .filter(variant::heldWriteRate)
            .ifPresent(ran -> ran.observe(result, observations));
      }
    }
  }

  /** The blocks of one search. Each has calls of its own, so that a confirmation is fresh. */
  private final class RateBlocks implements RateSearch.Blocks {
    private final TrafficVariant variant;
    private Optional<TrafficBlock> last = Optional.empty();

    RateBlocks(TrafficVariant variant) {
      this.variant = variant;
    }

    /** By Little's law, this many clients are all busy only when the limit is broken. */
    @Override
    public Saturation offer(double rate, boolean whole) {
      double needed =
          2 * rate * Collections.max(requireNonNull(plan.limit()).nanos().values()) / 1e9;
      int clients = (int) Math.min(plan.clients(), Math.max(MIN_CLIENTS, Math.ceil(needed)));
      last = variant.run(at(rate, clients), whole ? block : block.dividedBy(2), drawCalls(), true);
      return last.map(TrafficBlock::againstLimit).orElse(Saturation.SERVER);
    }
  }

  private TrafficPlan at(double rate, int clients) {
    return new TrafficPlan(clients, rate, plan.poisson(), plan.mix(), plan.limit());
  }

  /** Two calls in a block. */
  private double lowestRate() {
    return 2e9 / block.toNanos();
  }

  private TrafficBlock.Calls drawCalls() {
    double[] bounds = plan.mix().values().stream().mapToDouble(Double::doubleValue).toArray();
    Arrays.parallelPrefix(bounds, Double::sum);
    List<Integer> requests =
        random
            .doubles(TrafficBlock.CYCLE, 0, bounds[bounds.length - 1])
            .mapToObj(point -> (int) Arrays.stream(bounds).filter(bound -> bound <= point).count())
            .toList();
    return new TrafficBlock.Calls(requests, random.nextInt(TrafficBlock.CYCLE), random.nextLong());
  }
}
