package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Concurrent calls: in each round, each variant in turn gets the same mix of requests. */
public abstract class LoadWorkload implements Workload {
  /**
   * What every kind of load has.
   *
   * @param weights by request
   * @param hasWrites whether any variant has some
   */
  public record Settings(int clients, Map<String, Double> weights, boolean hasWrites) {
    double share(String request) {
      return weights.getOrDefault(request, 0.0)
          / weights.values().stream().mapToDouble(weight -> weight).sum();
    }
  }

  /** One variant's part of the rounds, whose {@code calls} are the same for all variants. */
  interface Turns {
    List<Schedule.Observation> take(Offer.Calls calls);
  }

  final Settings settings;

  LoadWorkload(Settings settings) {
    this.settings = settings;
  }

  @Override
  public abstract WorkloadRun.Load record();

  /** For a warm variant. {@code fresh} draws calls for a block of the variant's own. */
  abstract Turns turns(VariantLoad variant, Duration block, Supplier<Offer.Calls> fresh);

  /** For a dry run: how many of a request's calls are timed. */
  abstract String timedCalls(Forecast forecast);

  /** With whatever it chooses once it knows the slowest variant's time on an idle server. */
  LoadWorkload chosenFor(double idleNanos, Duration block) {
    return this;
  }

  /** What its times, and the throughput of its mix, are used for. */
  Metric used(Metric metric) {
    return metric;
  }

  /** One request's throughput follows from its weight, so only that of the mix gets a verdict. */
  @Override
  public Probes probes() {
    return Probes.of(
        List.of(
            used(Metric.TIME),
            used(Metric.P95),
            used(Metric.P99),
            Metric.THROUGHPUT.withUse(Metric.Use.SHOWN),
            Metric.SERVICE_TIME));
  }

  /** With what the server did meanwhile. */
  Probes mixProbes() {
    return Probes.of(
        Stream.of(
                used(Metric.TIME),
                record().decisiveMetricOfMix(),
                used(Metric.P95),
                used(Metric.P99),
                used(Metric.THROUGHPUT),
                Metric.SERVICE_TIME,
                settings.hasWrites()
                    ? Metric.CPU.withLabel("CPU time (writes included)")
                    : Metric.CPU,
                Metric.WRITE_RATE,
                WriteMetrics.VISIBILITY,
                WriteMetrics.MERGES.withLabel("time in merges each second"),
                WriteMetrics.REFRESHES.withLabel("time in refreshes each second"))
            .distinct()
            .toList());
  }

  @Override
  public Optional<Mix> mix(List<String> requests) {
    Map<String, Double> weights = new LinkedHashMap<>(settings.weights());
    weights.keySet().retainAll(requests);
    return Optional.of(new Mix(new WorkloadRun.Mix(record(), weights), mixProbes()));
  }

  @Override
  public Schedule schedule(List<Cases> requests, Durations durations, Clock clock, Random random) {
    return new LoadSchedule(this, requests, durations, clock, random);
  }

  /** A block with no pause between the calls. */
  void warmUp(VariantLoad variant, Offer.Calls calls, Duration length) {
    variant.run(new Offer(calls, settings.clients(), Offer.UNPACED, length, List.of()), Set.of());
  }

  /** Two calls in a block. */
  static double lowestRate(Duration block) {
    return 2e9 / block.toNanos();
  }

  @Override
  public List<String> describe(Forecast forecast) {
    return forecast.lines(
        "to warm up, from up to "
            + settings.clients()
            + " clients with no pause: "
            + Forecast.calls(forecast.warmUp().plus(unpacedTime(forecast))),
        "to time it, from up to " + settings.clients() + " clients: " + timedCalls(forecast));
  }

  /** For how long all clients together call this request in a block with no pause. */
  Duration unpacedTime(Forecast forecast) {
    return forecast
        .durations()
        .loadBlock()
        .multipliedBy((long) Math.ceil(settings.share(forecast.request()) * settings.clients()));
  }

  @Override
  public Duration timeInRound(String request, Durations durations) {
    Duration block =
        settings.hasWrites() ? WritePlan.writingTime(durations.loadBlock()) : durations.loadBlock();
    return Duration.ofNanos((long) (settings.share(request) * block.toNanos()));
  }
}
