package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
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
  public record Settings(
      int clients, Map<String, Double> weights, boolean hasWrites, ErrorLimit errors) {
    double share(String request) {
      return weights.getOrDefault(request, 0.0)
          / weights.values().stream().mapToDouble(weight -> weight).sum();
    }
  }

  /** One variant's part of the rounds, whose {@code calls} are the same for all variants. */
  interface Turns {
    List<Schedule.Observation> take(MixedCalls calls);
  }

  final Settings settings;

  LoadWorkload(Settings settings) {
    this.settings = settings;
  }

  @Override
  public abstract WorkloadRun.Load record();

  /** For a warm variant. {@code fresh} draws calls for a block of the variant's own. */
  abstract Turns turns(VariantLoad variant, Duration block, Supplier<MixedCalls> fresh);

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
    Metric rate = Metric.THROUGHPUT.withUse(Metric.Use.SHOWN);
    return Probes.of(
        List.of(used(Metric.TIME), used(Metric.P95), used(Metric.P99), rate, Metric.SERVICE_TIME));
  }

  /** With what the server did meanwhile. */
  Probes mixProbes() {
    List<Metric> own = new ArrayList<>(List.of(used(Metric.TIME), record().decisiveMetricOfMix()));
    Stream.of(Metric.P95, Metric.P99, Metric.THROUGHPUT).map(this::used).forEach(own::add);
    own.add(Metric.SERVICE_TIME);
    own.add(settings.hasWrites() ? Metric.CPU.withLabel("CPU time (writes included)") : Metric.CPU);
    own.addAll(List.of(Metric.WRITE_RATE, WriteMetrics.VISIBILITY));
    own.add(WriteMetrics.MERGES.withLabel("time in merges each second"));
    own.add(WriteMetrics.REFRESHES.withLabel("time in refreshes each second"));
    return Probes.of(own);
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

  int warmUpClients() {
    return settings.clients();
  }

  /** A block at a rate ends once it can no longer keep one of these. */
  List<LatencyLimit> limits() {
    return List.of();
  }

  /** Whether a call that fails in this way ends only its block. */
  boolean tolerates(Problem.Kind kind) {
    return false;
  }

  /** Otherwise the limit on errors is for all of a variant's blocks together. */
  boolean judgesErrorsByBlock() {
    return false;
  }

  @Override
  public Driver driver(Deployment deployment, Call call) {
    Driver driver = deployment.driver(call);
    return settings.errors().counts() ? new RetryingDriver(driver) : driver;
  }

  /** Two calls in a block. */
  static double lowestRate(Duration block) {
    return 2e9 / block.toNanos();
  }

  @Override
  public List<String> describe(Forecast forecast) {
    String from = ", from up to " + settings.clients() + " clients";
    String warmUp = Forecast.calls(forecast.warmUp().plus(unpacedTime(forecast)));
    List<String> calls =
        forecast.lines(
            "to warm up" + from + " with no pause: " + warmUp,
            "to time it" + from + ": " + timedCalls(forecast));
    return Stream.concat(
            calls.stream(),
            Stream.of(
                "GET /_nodes/stats/jvm,process,thread_pool,indices/merge,refresh: 1 each second of a block, for all requests together"))
        .toList();
  }

  /** For how long all clients together call this request in a block with no pause. */
  Duration unpacedTime(Forecast forecast) {
    long clients = (long) Math.ceil(settings.share(forecast.request()) * settings.clients());
    return forecast.durations().loadBlock().multipliedBy(clients);
  }

  @Override
  public Duration timeInRound(String request, Durations durations) {
    Duration block =
        settings.hasWrites() ? WritePlan.writingTime(durations.loadBlock()) : durations.loadBlock();
    return Duration.ofNanos((long) (settings.share(request) * block.toNanos()));
  }
}
