package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.target.ForkedEndpoint;
import dev.shardbench.workloads.worker.Timing;
import java.time.Duration;
import java.util.Map;

/** One variant in one fresh JMH fork. */
record ForkBlock(Series series, ForkedEndpoint endpoint, Duration warmUp) implements Block {
  @Override
  public Map<Series, Timing> time(int from, int count, Duration length) {
    return series
        .attempt(() -> Map.of(series, endpoint.time(series.calls(from, count), warmUp, length)))
        .orElse(Map.of());
  }
}
