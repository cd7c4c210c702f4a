package dev.shardbench.workloads.measure;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/** Plain rounds: one client in a closed loop, with requests and variants in balanced orders. */
public final class AlternatingSchedule implements Schedule {
  private final List<RequestBenchmark> requests;
  private final BalancedOrder<RequestBenchmark> order;
  private final MeasurementDurations durations;
  private final Clock clock;

  public AlternatingSchedule(
      List<RequestBenchmark> requests, MeasurementDurations durations, Clock clock, Random random) {
    this.requests = requests;
    this.order = new BalancedOrder<>(requests, random);
    this.durations = durations;
    this.clock = clock;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return requests.stream().flatMap(request -> request.variants().stream()).toList();
  }

  @Override
  public void warmUp(Set<BenchmarkCase> cases) {
    new WarmUp(durations, clock).run(requests, cases);
  }

  @Override
  public void sweep(Samples samples) {
    if (durations.sweep()) {
      requests.forEach(request -> request.sweep(samples));
    }
  }

  @Override
  public void round(Set<BenchmarkCase> cases, Consumer<Observation> observations) {
    order.next().forEach(request -> request.round(cases, observations));
  }
}
