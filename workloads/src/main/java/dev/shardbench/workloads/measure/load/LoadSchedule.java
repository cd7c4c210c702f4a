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
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    variants =
        requests.stream()
            .flatMap(request -> request.variants().stream())
            .collect(
                Collectors.groupingBy(
                    each -> each.id().variant(), LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(cases -> cases.size() == requests.size())
            .map(cases -> new VariantLoad(cases, workload, clock))
            .toList();
    weights =
        variants.stream()
            .limit(1)
            .flatMap(variant -> variant.cases().stream())
            .mapToDouble(each -> workload.settings.share(each.id().request()))
            .toArray();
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
    Offer.Calls calls = draw();
    long end = clock.nanos() + concurrentWarmUp.toNanos();
    boolean again = true;
    while (again) {
      long start = clock.nanos();
      long compiled = compileNanos();
      next(cold)
          .forEach(
              variant ->
                  workload.warmUp(
                      variant, calls, Collections.min(List.of(block, MAX_WARM_UP_BLOCK))));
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
    Offer.Calls calls = draw();
    return next(chosen)
        .flatMap(variant -> requireNonNull(turns.get(variant)).take(calls).stream())
        .toList();
  }

  private Stream<VariantLoad> next(Set<BenchmarkCase> chosen) {
    return order.next().stream()
        .filter(variant -> variant.cases().stream().anyMatch(chosen::contains));
  }

  private Offer.Calls draw() {
    return Offer.Calls.draw(weights, random);
  }
}
