package dev.shardbench.workloads.measure.load;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BalancedOrder;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.measure.rounds.Rounds;
import dev.shardbench.workloads.targets.Jvm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Rounds under load, in which the variants have their blocks in balanced orders. */
final class LoadSchedule implements Schedule {
  private static final Duration MAX_WARM_UP_BLOCK = Duration.ofSeconds(2);

  private final List<VariantLoad> variants;
  private final double[] weights;
  private final Duration block;
  private final Duration concurrentWarmUp;
  private final Clock clock;
  private final Schedule singleCalls;
  private final BalancedOrder<VariantLoad> order;
  private final Random random;
  private final Map<VariantLoad, LoadWorkload.Turns> turns = new HashMap<>();
  private LoadWorkload workload;

  LoadSchedule(
      LoadWorkload workload,
      List<Workload.Cases> requests,
      Durations durations,
      Clock clock,
      Random random) {
    this.workload = workload;
    // A variant that lacks a request is left out: its mix would be cheaper than the others'.
    Map<String, List<BenchmarkCase>> byVariant = new LinkedHashMap<>();
    weights = new double[requests.size()];
    for (int i = 0; i < weights.length; i++) {
      for (BenchmarkCase each : requests.get(i).variants()) {
        byVariant.computeIfAbsent(each.id().variant(), any -> new ArrayList<>()).add(each);
        weights[i] = workload.settings.share(each.id().request());
      }
    }
    byVariant.values().removeIf(cases -> cases.size() < requests.size());
    variants =
        byVariant.values().stream()
            .map(own -> new VariantLoad(own, workload, durations, clock))
            .toList();
    block = durations.loadBlock();
    concurrentWarmUp = durations.maxWarmUp().dividedBy(2);
    singleCalls =
        new Rounds().schedule(requests, durations.withMaxWarmUp(concurrentWarmUp), clock, random);
    this.clock = clock;
    order = new BalancedOrder<>(variants, random);
    this.random = random;
  }

  @Override
  public Workload workload() {
    return workload;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return variants.stream().flatMap(variant -> variant.cases().stream()).toList();
  }

  @Override
  public Set<BenchmarkCase> timedWith(Set<BenchmarkCase> chosen) {
    return new LinkedHashSet<>(cases());
  }

  /**
   * Concurrent calls and writes run other code than single calls do, so they come first, for as
   * long as a compiler is busy. Single calls then find the times on an idle server.
   */
  @Override
  public void warmUp(Set<BenchmarkCase> cold) {
    MixedCalls calls = draw();
    long end = clock.nanos() + concurrentWarmUp.toNanos();
    Duration length = Collections.min(List.of(block, MAX_WARM_UP_BLOCK));
    boolean again = true;
    while (again) {
      long start = clock.nanos();
      long compiled = compileNanos();
      for (VariantLoad variant : next(cold)) {
        variant.warmUp(calls, length);
      }
      long took = clock.nanos() - start;
      again = compileNanos() - compiled > Jvm.QUIET_COMPILER * took && clock.nanos() + took < end;
    }
    singleCalls.warmUp(cold);
    workload =
        workload.chosenFor(
            variants.stream().mapToDouble(variant -> variant.idleNanos(calls)).max().orElseThrow(),
            block);
    next(cold).forEach(variant -> turns.put(variant, workload.turns(variant, block, this::draw)));
  }

  private long compileNanos() {
    return cases().stream()
        .flatMap(each -> each.jvms().stream())
        .distinct()
        .mapToLong(jvm -> jvm.compileNanos().orElse(0))
        .sum();
  }

  @Override
  public List<Observation> round(Set<BenchmarkCase> chosen) {
    MixedCalls calls = draw();
    List<Observation> seen = new ArrayList<>();
    next(chosen).forEach(variant -> seen.addAll(requireNonNull(turns.get(variant)).take(calls)));
    return seen;
  }

  private List<VariantLoad> next(Set<BenchmarkCase> chosen) {
    return order.next().stream()
        .filter(each -> !Collections.disjoint(chosen, each.cases()))
        .toList();
  }

  private MixedCalls draw() {
    return MixedCalls.draw(weights, random);
  }
}
