package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rounds under traffic: each variant in turn gets the same mix of requests for one block. */
public final class TrafficSchedule implements Schedule {
  /** The calls of a block repeat after this many. */
  private static final int CYCLE = 4096;

  private final TrafficPlan plan;
  private final Duration block;
  private final Schedule singleCalls;
  private final List<BenchmarkCase> allCases;
  private final BalancedOrder<List<BenchmarkCase>> order;
  private final Random random;

  /**
   * Nothing is sent yet.
   *
   * @param variants each one's cases, in the order of the plan's mix
   * @param singleCalls warms the same cases, and so finds their times on an idle server
   */
  public TrafficSchedule(
      List<List<BenchmarkCase>> variants,
      TrafficPlan plan,
      Duration block,
      Schedule singleCalls,
      Random random) {
    this.plan = plan;
    this.block = block;
    this.singleCalls = singleCalls;
    this.allCases = variants.stream().flatMap(List::stream).toList();
    this.order = new BalancedOrder<>(variants, random);
    this.random = random;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return allCases;
  }

  @Override
  public Set<BenchmarkCase> timedWith(Set<BenchmarkCase> chosen) {
    return new LinkedHashSet<>(allCases);
  }

  /** Single calls leave a server's code for concurrent ones cold. */
  @Override
  public void warmUp(Set<BenchmarkCase> cold) {
    singleCalls.warmUp(cold);
    int[] requests = drawRequests();
    order.next().forEach(cases -> drive(cases, requests, 0, null, (call, latency, service) -> {}));
  }

  @Override
  public void round(Set<BenchmarkCase> chosen, Consumer<Observation> observations) {
    int[] requests = drawRequests();
    int from = random.nextInt(CYCLE);
    Double rate = plan.rate();
    long[] planned = rate == null ? null : TrafficDriver.plan(block, rate, plan.poisson(), random);
    order.next().forEach(cases -> measure(cases, requests, from, planned, observations));
  }

  private void measure(
      List<BenchmarkCase> cases,
      int[] requests,
      int from,
      long @Nullable [] planned,
      Consumer<Observation> observations) {
    TrafficRecorder all = new TrafficRecorder();
    Backlog backlog = new Backlog(planned == null ? 0 : planned.length);
    List<TrafficRecorder> each = Stream.generate(TrafficRecorder::new).limit(cases.size()).toList();
    var mixValues = Probes.MIX.start(cases.get(0).driver());
    var ownValues =
        cases.stream().map(benchmark -> Probes.TRAFFIC.start(benchmark.driver())).toList();
    Optional<Long> driven =
        drive(
            cases,
            requests,
            from,
            planned,
            (call, latency, service) -> {
              all.add(latency, service);
              backlog.add(call, latency);
              each.get(requests[call % CYCLE]).add(latency, service);
            });
    if (driven.isEmpty()) {
      return;
    }
    long elapsed = Math.max(block.toNanos(), driven.get());
    double idleNanos =
        Arrays.stream(requests)
            .mapToDouble(i -> cases.get(i).estimatedNanos())
            .average()
            .orElseThrow();
    Saturation saturation =
        all.saturation(plan.rate(), elapsed, idleNanos, backlog.grew(block, idleNanos));
    CaseId mix = new CaseId(TrafficPlan.MIX, cases.get(0).id().variant());
    observations.accept(
        new Observation(
            mix, all.timing(elapsed), mixValues.apply(all.timing(elapsed)), saturation));
    for (int i = 0; i < cases.size(); i++) {
      Timing timing = each.get(i).timing(elapsed);
      if (timing.nanos().getTotalCount() > 0) {
        observations.accept(
            new Observation(cases.get(i).id(), timing, ownValues.get(i).apply(timing), saturation));
      }
    }
  }

  /** For each call, its request's position in the mix. */
  private int[] drawRequests() {
    double[] bounds = plan.mix().values().stream().mapToDouble(Double::doubleValue).toArray();
    Arrays.parallelPrefix(bounds, Double::sum);
    return random
        .doubles(CYCLE, 0, bounds[bounds.length - 1])
        .mapToInt(point -> (int) Arrays.stream(bounds).filter(bound -> bound <= point).count())
        .toArray();
  }

  /**
   * Returns how long it took. One failure ends all the variant's cases, whose mix would be lighter.
   */
  private Optional<Long> drive(
      List<BenchmarkCase> cases,
      int[] requests,
      int from,
      long @Nullable [] planned,
      TrafficDriver.Listener listener) {
    BenchmarkCase first =
        cases.stream().filter(each -> each.problem() != null).findFirst().orElse(cases.get(0));
    List<Call> calls =
        IntStream.range(0, planned == null ? CYCLE : Math.min(CYCLE, planned.length))
            .mapToObj(call -> cases.get(requests[call]).call(from + call))
            .toList();
    List<Driver.Client> clients = new ArrayList<>();
    try {
      return first.attempt(
          () -> {
            Stream.generate(first.driver().prepare(calls))
                .limit(plan.clients())
                .forEach(clients::add);
            return new TrafficDriver(block, planned, listener)
                .run(
                    clients.stream()
                        .<IntToLongFunction>map(client -> call -> client.time(call % CYCLE))
                        .toList());
          });
    } finally {
      clients.forEach(Driver.Client::close);
      Optional.ofNullable(first.problem())
          .ifPresent(problem -> cases.forEach(each -> each.fail(problem)));
    }
  }
}
