package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BalancedOrder;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Workload;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Plain rounds: one client in a closed loop, with requests and variants in balanced orders. */
final class AlternatingSchedule implements Schedule {
  private final InTurns workload;
  private final List<RequestBenchmark> requests;
  private final BalancedOrder<RequestBenchmark> order;
  private final Durations durations;
  private final Clock clock;

  AlternatingSchedule(
      InTurns workload,
      List<Workload.Cases> requests,
      Durations durations,
      Clock clock,
      Random random) {
    this.workload = workload;
    this.requests =
        requests.stream()
            .map(cases -> new RequestBenchmark(workload, cases, durations, clock, random))
            .toList();
    this.order = new BalancedOrder<>(this.requests, random);
    this.durations = durations;
    this.clock = clock;
  }

  @Override
  public Workload workload() {
    return workload;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return requests.stream().flatMap(request -> request.variants().stream()).toList();
  }

  @Override
  public void warmUp(Set<BenchmarkCase> cases) {
    new WarmUp(durations, workload.hasLongCalls(), clock).run(requests, cases);
  }

  @Override
  public void findStrata(Set<BenchmarkCase> cases, Samples samples) {
    if (durations.strata()) {
      requests.forEach(request -> request.findStrata(cases, samples));
    }
  }

  @Override
  public List<Observation> round(Set<BenchmarkCase> cases) {
    return order.next().stream().flatMap(request -> request.round(cases).stream()).toList();
  }
}
