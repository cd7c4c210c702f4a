package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.target.HttpEndpoint;
import dev.shardbench.workloads.worker.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/** Variants on clusters that take turns call by call, so that a disturbance hits them all alike. */
final class AlternatingBlock implements Block {
  private final Map<Series, HttpEndpoint> members;
  private final Random random;

  AlternatingBlock(Map<Series, HttpEndpoint> members, Random random) {
    this.members = members;
    this.random = random;
  }

  /** One variant's connection and times within a block. */
  private static final class Lane {
    final Series series;
    final List<HttpEndpoint.Prepared> calls;
    final HttpEndpoint.Session session;
    final Histogram histogram = Timing.newHistogram();
    long totalNanos;

    Lane(Series series, HttpEndpoint endpoint, List<Call> calls) {
      this.series = series;
      this.calls = calls.stream().map(endpoint::prepare).toList();
      this.session = endpoint.open();
    }

    void call(int position) {
      series
          .attempt(() -> session.time(calls.get(position)))
          .ifPresent(
              nanos -> {
                histogram.recordValue(nanos);
                totalNanos += nanos;
              });
    }

    Timing timing() {
      long count = histogram.getTotalCount();
      return new Timing(
          (double) totalNanos / count, count, null, Map.of(), Histograms.encode(histogram));
    }
  }

  /**
   * Makes whole passes over the values until the members have had {@code length} each on average.
   */
  @Override
  public Map<Series, Timing> time(int from, int count, Duration length) {
    List<Lane> lanes = new ArrayList<>();
    try {
      members.forEach(
          (series, http) ->
              series
                  .attempt(() -> new Lane(series, http, series.calls(from, count)))
                  .ifPresent(lanes::add));
      if (lanes.isEmpty()) {
        return Map.of();
      }
      // The first call on a connection pays for the server's accepting it.
      lanes.forEach(lane -> lane.session.timeEmptyCall());
      BalancedOrder<Lane> order = new BalancedOrder<>(lanes, random);
      long end = System.nanoTime() + length.toNanos() * lanes.size();
      do {
        for (int position = 0; position < count; position++) {
          for (Lane lane : order.next()) {
            lane.call(position);
          }
        }
      } while (System.nanoTime() < end
          && lanes.stream().anyMatch(lane -> lane.series.problem() == null));
      return lanes.stream()
          .filter(lane -> lane.series.problem() == null)
          .collect(Collectors.toMap(lane -> lane.series, Lane::timing));
    } finally {
      lanes.forEach(lane -> lane.session.close());
    }
  }
}
