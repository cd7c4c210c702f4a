package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sample.Outcome;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Schedule.Observation;
import dev.shardbench.workloads.measure.Timing;
import dev.shardbench.workloads.measure.load.BlockPlan.CallStream;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.NodeEvents;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WriteMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs one variant's blocks. With writes, each searches a fresh copy of its indices. */
final class VariantLoad {
  /** Reading the counters would disturb the timed calls, so it is done this long before them. */
  private static final long COUNTERS_AHEAD_NANOS = Duration.ofMillis(10).toNanos();

  /**
   * One block may meet a stall. So many, if they are a quarter of all, show a write rate that is
   * too high.
   */
  private static final int MIN_MISSED_BLOCKS = 2;

  /** For a node that was started again, in a cluster that is warm. */
  private static final Duration WARM_UP_AFTER_EVENTS = Duration.ofSeconds(8);

  private final List<BenchmarkCase> cases;
  private final BenchmarkCase first;
  private final LoadWorkload workload;
  private final Clock clock;
  private final Duration warmUpAfterEvents;
  private long madeCalls;
  private long failedCalls;
  private int blocks;
  private int missedBlocks;

  /** {@code cases} are in the order of the mix. */
  VariantLoad(List<BenchmarkCase> cases, LoadWorkload workload, Durations durations, Clock clock) {
    warmUpAfterEvents =
        Collections.min(
            List.of(WARM_UP_AFTER_EVENTS, durations.maxWarmUp(), durations.loadBlock()));
    this.cases = cases;
    first = cases.get(0);
    this.workload = workload;
    this.clock = clock;
  }

  List<BenchmarkCase> cases() {
    return cases;
  }

  double idleNanos(MixedCalls calls) {
    return calls.requests().stream()
        .mapToDouble(i -> cases.get(i).estimatedNanos())
        .average()
        .orElseThrow();
  }

  Pacing.Frame frame(Duration length) {
    List<String> requests = cases.stream().map(each -> each.id().request()).toList();
    return new Pacing.Frame(requests, first.writer().leadIn(length).toNanos(), length.toNanos());
  }

  /** With no pause and no events. */
  void warmUp(MixedCalls calls, Duration length) {
    long failures = workload.settings.errors().counts() ? Long.MAX_VALUE : 0;
    CallStream searches =
        new CallStream(
            Block.SEARCHES,
            workload.warmUpClients(),
            Arrivals.withoutPause(),
            calls.requests(),
            List.of(),
            failures);
    Optional<Block> unused = attempt(() -> send(calls, searches, length, any -> NodeEvents.NONE));
  }

  /** Empty if it ended the variant. */
  Optional<Block> run(MixedCalls calls, int clients, Arrivals arrivals, Duration length) {
    long planned = arrivals.count(frame(length).leadInNanos(), length.toNanos());
    CallStream searches =
        new CallStream(
            Block.SEARCHES,
            clients,
            arrivals,
            calls.requests().subList(0, (int) Math.min(calls.requests().size(), planned)),
            arrivals instanceof Arrivals.Unpaced ? List.of() : workload.limits(),
            workload.settings.errors().maxFailures((double) madeCalls + planned) - failedCalls);
    Optional<Block> block =
        attempt(() -> countErrors(send(calls, searches, length, Deployment::nodeEvents)));
    if (block.map(ran -> ran.timeline().recovery()).isPresent()) {
      warmUp(calls, warmUpAfterEvents);
    }
    return block;
  }

  /** A failure ends all the variant's cases, whose mix would be lighter. */
  private Optional<Block> attempt(Supplier<Block> step) {
    cases.forEach(each -> Optional.ofNullable(each.problem()).ifPresent(first::fail));
    Optional<Block> block = first.attempt(step);
    cases.forEach(each -> Optional.ofNullable(first.problem()).ifPresent(each::fail));
    return block;
  }

  private Block countErrors(Block block) {
    if (!workload.judgesErrorsByBlock()) {
      StreamRecorder searches = block.searches();
      madeCalls += searches.made();
      failedCalls += searches.unanswered();
      ErrorLimit limit = workload.settings.errors();
      if (failedCalls > limit.maxFailures((double) madeCalls)) {
        throw new CallException(
            limit.passed(failedCalls, madeCalls, searches.firstFailure().orElseThrow()));
      }
    }
    return block;
  }

  private Block send(
      MixedCalls calls,
      CallStream searches,
      Duration length,
      Function<Deployment, NodeEvents> eventsOf) {
    long leadIn = frame(length).leadInNanos();
    List<Integer> requests = searches.kinds();
    List<Call> prepared =
        IntStream.range(0, requests.size())
            .mapToObj(i -> cases.get(requests.get(i)).call(calls.from() + i))
            .toList();
    BlockWrites writes = new BlockWrites(first.writer(), length);
    Probes.Counters counters = workload.mixProbes().new Counters(first);
    try (WriteDriver.Copy copy = first.writer().copy();
        NodeEvents events = eventsOf.apply(copy.deployment())) {
      Map<CallStream, Supplier<Driver.Client>> streams = new LinkedHashMap<>();
      writes.addTo(streams, copy, workload.settings.errors());
      streams.put(searches, copy.deployment().driver(first.call(0)).prepare(prepared));
      ServerWatch watch = new ServerWatch(copy.deployment().statistics().orElse(Map::of));
      copy.deployment()
          .statistics()
          .ifPresent(any -> watch.addTo(streams, leadIn - COUNTERS_AHEAD_NANOS, length));
      addTo(streams, events, leadIn, length);
      Arrivals ahead = new Arrivals.Listed(List.of(leadIn - COUNTERS_AHEAD_NANOS));
      streams.put(CallStream.of("counters", 1, ahead, 1), () -> any -> start(counters));
      BlockPlan plan = new BlockPlan(leadIn, length.toNanos(), List.copyOf(streams.keySet()));
      BlockResult result = LoadGenerator.run(plan, streams, clock);
      counters.stop();
      Timeline.Recovery recovery = events.restore().orElse(null);
      StreamRecorder searched = result.stream(Block.SEARCHES);
      // Where the searches have passed their limit, the caller says so with their numbers.
      boolean passedLimit =
          workload.settings.errors().counts() && searched.unanswered() > searches.maxFailures();
      if (!passedLimit
          && result
              .failure()
              .filter(each -> !workload.tolerates(each.problem().kind()))
              .isPresent()) {
        throw result.failure().get();
      }
      Map<String, Double> values = new HashMap<>(counters.perCall((double) searched.all().calls()));
      Optional<WriteDriver.Statistics> written =
          result.stopped() ? Optional.empty() : Optional.of(copy.finish());
      boolean held = written.map(each -> writes.held(result, each, values)).orElse(true);
      if (recovery != null) {
        // A node's counters end with it, and writes wait for a shard that is away.
        values.keySet().retainAll(Set.of(Metric.WRITE_RATE.name(), WriteMetrics.VISIBILITY.name()));
      }
      Timeline timeline =
          new Timeline(
              length.toMillis(),
              searched.timeline(watch::between),
              BlockWrites.failed(result),
              written.map(WriteDriver.Statistics::missingWrites).orElse(null),
              recovery);
      return new Block(result, idleNanos(calls), held || recovery != null, values, timeline);
    }
  }

  /**
   * One client makes them in their order. It restores the cluster at the end, since bulks may wait
   * for that.
   */
  private static void addTo(
      Map<CallStream, Supplier<Driver.Client>> streams,
      NodeEvents events,
      long leadIn,
      Duration length) {
    List<Long> times = new ArrayList<>();
    List<Runnable> steps = new ArrayList<>();
    for (NodeEvent event : events.planned()) {
      times.add(leadIn + Duration.ofMillis(event.atMillis()).toNanos());
      steps.add(() -> events.apply(event));
    }
    if (!times.isEmpty()) {
      times.add(leadIn + length.toNanos());
      steps.add(events::close);
    }
    streams.put(
        CallStream.of("events", 1, new Arrivals.Listed(times), times.size()),
        () ->
            step -> {
              steps.get(step).run();
              return 0;
            });
  }

  private static long start(Probes.Counters counters) {
    counters.start();
    return 0;
  }

  /** The mix and each request, as measured unless the writes fell behind. */
  List<Observation> measured(Block block, Saturation saturation) {
    if (!block.heldWrites()) {
      return writesBehind(block);
    }
    blocks++;
    Timing all = block.timing(block.searches().all()).with(block.values());
    List<Observation> seen = withMix(block, Outcome.MEASURED, all, saturation);
    Probes probes = workload.probes();
    for (int i = 0; i < cases.size(); i++) {
      Timing timing = block.timing(block.searches().ofKind(i));
      long failed = block.searches().failedOfKind(i);
      Outcome outcome = timing.calls() + failed == 0 ? Outcome.NOT_DRAWN : Outcome.MEASURED;
      seen.add(
          new Observation(
              cases.get(i), outcome, withFailed(probes.read(timing), failed), saturation));
    }
    return seen;
  }

  /** The same for a block whose times do not count. */
  List<Observation> untimed(Block block, Outcome outcome, Map<String, Double> values) {
    List<Observation> seen = withMix(block, outcome, Timing.of(values), Saturation.NONE);
    cases.forEach(
        each -> seen.add(new Observation(each, outcome, Timing.of(values), Saturation.NONE)));
    return seen;
  }

  /** Such a block had less to bear than the other variants' blocks. */
  private List<Observation> writesBehind(Block block) {
    double rate = block.values().getOrDefault(Metric.WRITE_RATE.name(), 0.0);
    blocks++;
    if (++missedBlocks >= MIN_MISSED_BLOCKS && 4 * missedBlocks >= blocks) {
      String text =
          "the write rate cannot be held: "
              + first.writer().plan().text()
              + String.format(
                  Locale.ROOT,
                  " were planned, and the server took %,.1f/s. Lower 'writes.rate'",
                  rate);
      cases.forEach(each -> each.fail(new Problem(Problem.Kind.FAILED, text)));
    }
    return untimed(block, Outcome.WRITES_BEHIND, Map.of(Metric.WRITE_RATE.name(), rate));
  }

  private List<Observation> withMix(Block block, Outcome outcome, Timing all, Saturation state) {
    CaseId id = new CaseId(WorkloadRun.Mix.NAME, first.id().variant());
    Timing timing = workload.mixProbes().read(all);
    if (outcome == Outcome.MEASURED) {
      timing = withFailed(timing, block.searches().failed());
    }
    return new ArrayList<>(
        List.of(new Observation(id, first, outcome, timing, state, block.timeline())));
  }

  private Timing withFailed(Timing timing, long failed) {
    return workload.settings.errors().counts()
        ? timing.with(Map.of(Sample.FAILED_CALLS, (double) failed))
        : timing;
  }
}
