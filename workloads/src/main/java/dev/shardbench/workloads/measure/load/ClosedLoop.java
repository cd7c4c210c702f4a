package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.WorkloadRun;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Each client makes its next call as soon as the last is answered. */
public final class ClosedLoop extends LoadWorkload {
  public ClosedLoop(Settings settings) {
    super(settings);
  }

  @Override
  public WorkloadRun.Load record() {
    return new WorkloadRun.ClosedLoop(settings.clients());
  }

  @Override
  Turns turns(VariantLoad variant, Duration block, Supplier<MixedCalls> fresh) {
    return calls ->
        variant
            .run(calls, settings.clients(), Arrivals.withoutPause(), block)
            .map(ran -> variant.measured(ran, Saturation.NONE))
            .orElse(List.of());
  }

  @Override
  String timedCalls(Forecast forecast) {
    return Forecast.calls(unpacedTime(forecast).multipliedBy(forecast.rounds()));
  }
}
