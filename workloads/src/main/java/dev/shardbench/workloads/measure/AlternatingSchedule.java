package dev.shardbench.workloads.measure;

import java.util.List;
import java.util.Random;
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
  public void warmUp() {
    WarmUp.run(requests, durations, clock);
  }

  @Override
  public void round(Consumer<Observation> observations) {
    order.next().forEach(request -> request.round(Probes.ROUNDS, observations));
  }
}
