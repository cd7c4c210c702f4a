package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Timing;
import dev.shardbench.workloads.targets.WriteDriver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One variant under traffic for one block. With writes, it searches a fresh copy of its indices.
 */
final class TrafficBlock {
  /** The calls of a block repeat after this many. */
  static final int CYCLE = 4096;

  /**
   * Sends that are late by this share of the limit, or of a call's time, make the driver the limit.
   */
  private static final double LATE_SHARE = 0.5;

  /** So does using this share of the machine's processors. */
  private static final double BUSY_SHARE = 0.4;

  /**
   * The calls that every variant gets in a round.
   *
   * @param requests for each call, its request's position in the mix
   * @param from the first position in the sequence of parameter values
   * @param seed of the arrivals
   */
  record Calls(List<Integer> requests, int from, long seed) {}

  private final List<BenchmarkCase> cases;
  private final TrafficPlan plan;
  private final Duration length;
  private final Calls calls;
  private final long @Nullable [] planned;
  private final TrafficRecorder all = new TrafficRecorder();
  private final List<TrafficRecorder> byRequest;
  private final Backlog backlog;
  private final TrafficDriver driver;
  private final long lowestLimit;
  private Map<String, Double> mixValues = new HashMap<>();
  private PacedWrites.@Nullable Result writes;
  private boolean overloaded;
  private long elapsed;

  /** The plan has this block's own rate. With a limit too, the block ends once that is broken. */
  TrafficBlock(List<BenchmarkCase> cases, TrafficPlan plan, Duration length, Calls calls) {
    this.cases = cases;
    this.plan = plan;
    this.length = length;
    this.calls = calls;
    planned = starts(length);
    byRequest = Stream.generate(TrafficRecorder::new).limit(cases.size()).toList();
    backlog = new Backlog(planned == null ? 0 : planned.length);
    lowestLimit =
        plan.limit() == null ? Long.MAX_VALUE : Collections.min(plan.limit().nanos().values());
    driver = new TrafficDriver(length, planned, this::called);
  }

  /** The searches before this part of a block with writes are not timed. */
  static Duration leadIn(Duration length) {
    return length.dividedBy(4);
  }

  private long @Nullable [] starts(Duration time) {
    Double rate = plan.rate();
    return rate == null
        ? null
        : TrafficDriver.plan(time, rate, plan.poisson(), new Random(calls.seed()));
  }

  private void called(int call, long latency, long service) {
    all.add(latency, service);
    backlog.add(call, latency);
    byRequest.get(calls.requests().get(call % CYCLE)).add(latency, service);
    if (latency > lowestLimit
        && all.breaks(requireNonNull(plan.limit()), requireNonNull(planned).length)) {
      driver.stop();
    }
  }

  TrafficBlock run(@Nullable WriteDriver writer) {
    if (writer == null) {
      search(cases.get(0).driver(), null);
      return this;
    }
    try (WriteDriver.Copy copy = writer.copy();
        PacedWrites paced = new PacedWrites(writer, copy, leadIn(length), length)) {
      search(copy.deployment().driver(cases.get(0).call(0)), paced);
      writes = paced.finish();
      mixValues.putAll(writes.values());
    }
    return this;
  }

  private void search(Driver target, @Nullable PacedWrites paced) {
    List<Call> prepared =
        IntStream.range(0, planned == null ? CYCLE : Math.min(CYCLE, planned.length))
            .mapToObj(call -> cases.get(calls.requests().get(call)).call(calls.from() + call))
            .toList();
    List<Driver.Client> clients = new ArrayList<>();
    try {
      Stream.generate(target.prepare(prepared)).limit(plan.clients()).forEach(clients::add);
      List<IntToLongFunction> senders =
          clients.stream()
              .<IntToLongFunction>map(client -> call -> client.time(call % CYCLE))
              .toList();
      if (paced != null) {
        paced.start();
        new TrafficDriver(leadIn(length), starts(leadIn(length)), (call, latency, service) -> {})
            .run(senders);
      }
      var readings = Probes.ofMix(plan, paced != null).start(cases.get(0));
      elapsed = Math.max(length.toNanos(), driver.run(senders));
      mixValues = readings.apply(all.timing(elapsed));
    } catch (CallException e) {
      if (plan.limit() == null || !e.isOverload()) {
        throw e;
      }
      overloaded = true;
    } finally {
      clients.forEach(Driver.Client::close);
    }
  }

  /** The documents a second that were written, if that was less than planned. */
  OptionalDouble missedWriteRate() {
    return writes == null || writes.held()
        ? OptionalDouble.empty()
        : OptionalDouble.of(writes.rate());
  }

  static double idleNanos(List<BenchmarkCase> cases, Calls calls) {
    return calls.requests().stream()
        .mapToDouble(i -> cases.get(i).estimatedNanos())
        .average()
        .orElseThrow();
  }

  Saturation saturation() {
    double idleNanos = idleNanos(cases, calls);
    return all.saturation(plan.rate(), elapsed, idleNanos, backlog.grew(length, idleNanos));
  }

  /** NONE if it kept the plan's limit at its rate, and otherwise what limited it. */
  Saturation againstLimit() {
    LatencyLimit limit = requireNonNull(plan.limit());
    if (overloaded || missedWriteRate().isPresent()) {
      return Saturation.SERVER;
    }
    if (all.latency().getTotalCount() == requireNonNull(planned).length
        && limit.shareTakenBy(all.latency()) <= 1
        && saturation() == Saturation.NONE) {
      return Saturation.NONE;
    }
    boolean late =
        limit.shareTakenBy(driver.lateness()) >= LATE_SHARE
            || driver.lateness().getMean() >= LATE_SHARE * all.service().getMean();
    boolean busy =
        driver.cpuNanos() >= BUSY_SHARE * Runtime.getRuntime().availableProcessors() * elapsed;
    return late || busy ? Saturation.DRIVER : Saturation.SERVER;
  }

  /** Hands on the mix, and each request that had a call. */
  void observe(Saturation saturation, Consumer<Schedule.Observation> observations) {
    if (overloaded) {
      return;
    }
    if (plan.limit() != null && saturation == Saturation.NONE) {
      // A server that falls slowly behind keeps the limit in a short block, but achieves less.
      mixValues.put(Metric.HIGHEST_RATE.name(), all.throughput(elapsed));
    }
    observations.accept(
        new Schedule.Observation(
            new CaseId(TrafficPlan.MIX, cases.get(0).id().variant()),
            all.timing(elapsed),
            mixValues,
            saturation));
    for (int i = 0; i < cases.size(); i++) {
      Timing timing = byRequest.get(i).timing(elapsed);
      if (timing.calls() > 0) {
        observations.accept(
            new Schedule.Observation(
                cases.get(i).id(),
                timing,
                Probes.ofRequest(plan, false).start(cases.get(i)).apply(timing),
                saturation));
      }
    }
  }
}
