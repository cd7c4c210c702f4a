package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.run.Timeline.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.HdrHistogram.Histogram;

/**
 * One interval of a block's timeline.
 *
 * @param block from 1
 * @param afterEvent whether an event was due in it, or shortly before
 */
public record Moment(
    int block,
    double startSeconds,
    double seconds,
    Histogram latency,
    long failed,
    Map<Statistic, Double> server,
    boolean afterEvent) {
  private static final long MILLIS_AFTER_EVENT = 2000;

  /** Of all the rounds of a mix that count, in their order. */
  public static List<Moment> all(ComparisonSide mix) {
    List<Moment> all = new ArrayList<>();
    int block = 0;
    for (Timeline timeline : mix.rounds().timelines()) {
      block++;
      List<NodeEvent> events =
          Optional.ofNullable(timeline.recovery()).map(Timeline.Recovery::events).orElse(List.of());
      double millis = timeline.intervalMillis();
      for (int i = 0; i < timeline.intervals().size(); i++) {
        Timeline.Interval each = timeline.intervals().get(i);
        double start = i * millis;
        boolean afterEvent =
            events.stream()
                .anyMatch(
                    event ->
                        event.atMillis() < start + millis
                            && start < event.atMillis() + MILLIS_AFTER_EVENT);
        all.add(
            new Moment(
                block,
                start / 1000,
                millis / 1000,
                Histograms.decode(each.histogram()),
                each.failed(),
                each.server(),
                afterEvent));
      }
    }
    return all;
  }

  /** NaN if it had no answered call. */
  public double nanosAt(double percentile) {
    return latency.getTotalCount() == 0
        ? Double.NaN
        : (double) latency.getValueAtPercentile(percentile);
  }

  /** 0 if it had no answered call. */
  public long slowestNanos() {
    return latency.getMaxValue();
  }

  public double answeredRate() {
    return latency.getTotalCount() / seconds;
  }

  public double failedRate() {
    return failed / seconds;
  }

  /** NaN if the cluster did not tell. */
  public double value(Statistic statistic) {
    return server.getOrDefault(statistic, Double.NaN);
  }

  long slowerThan(long nanos) {
    return latency.getCountBetweenValues(
        latency.nextNonEquivalentValue(nanos), Math.max(nanos, latency.getMaxValue()));
  }
}
