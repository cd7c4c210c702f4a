package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.measure.Probes;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One client in a closed loop, with the variants taking turns. */
public record Rounds() implements InTurns {
  private static final Probes PROBES = Probes.of(List.of(Metric.TIME, Metric.P99));

  @Override
  public WorkloadRun record() {
    return new WorkloadRun.Rounds();
  }

  @Override
  public Probes probes() {
    return PROBES;
  }

  @Override
  public Map<String, String> conditions() {
    return Map.of("clients", "1");
  }

  @Override
  public List<String> describe(Forecast forecast) {
    Duration timed = forecast.durations().block().multipliedBy(forecast.rounds());
    return forecast.lines(
        "to warm up and time it, one at a time: "
            + Forecast.calls(timed.plus(forecast.warmUp()).plus(forecast.valuesTime())));
  }
}
