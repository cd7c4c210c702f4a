package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sample.Outcome;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Schedule.Observation;
import dev.shardbench.workloads.measure.Timing;
import dev.shardbench.workloads.measure.load.BlockPlan.CallStream;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.WriteDriver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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

  private final List<BenchmarkCase> cases;
  private final BenchmarkCase first;
  private final LoadWorkload workload;
  private final Clock clock;
  private int blocks;
  private int missedBlocks;

  /** {@code cases} are in the order of the mix. */
  VariantLoad(List<BenchmarkCase> cases, LoadWorkload workload, Clock clock) {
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

  /** Empty if a call failed. That ends all the variant's cases, whose mix would be lighter. */
  Optional<Block> run(MixedCalls calls, int clients, Arrivals arrivals, Duration length) {
    cases.forEach(each -> Optional.ofNullable(each.problem()).ifPresent(first::fail));
    Optional<Block> block = first.attempt(() -> send(calls, clients, arrivals, length));
    cases.forEach(each -> Optional.ofNullable(first.problem()).ifPresent(each::fail));
    return block;
  }

  private Block send(MixedCalls calls, int clients, Arrivals arrivals, Duration length) {
    long leadIn = first.writer().leadIn(length).toNanos();
    long count = Math.min(calls.requests().size(), arrivals.count(leadIn, length.toNanos()));
    List<Integer> requests = calls.requests().subList(0, (int) count);
    List<Call> prepared =
        IntStream.range(0, requests.size())
            .mapToObj(i -> cases.get(requests.get(i)).call(calls.from() + i))
            .toList();
    BlockWrites writes = new BlockWrites(first.writer(), length);
    Probes.Counters counters = workload.mixProbes().new Counters(first);
    try (WriteDriver.Copy copy = first.writer().copy()) {
      Map<CallStream, Supplier<Driver.Client>> streams = new LinkedHashMap<>();
      writes.addTo(streams, copy);
      List<LatencyLimit> limits =
          arrivals instanceof Arrivals.Unpaced ? List.of() : workload.limits();
      streams.put(
          new CallStream(Block.SEARCHES, clients, arrivals, requests, limits),
          copy.deployment().driver(first.call(0)).prepare(prepared));
      Arrivals ahead = new Arrivals.Listed(List.of(leadIn - COUNTERS_AHEAD_NANOS));
      streams.put(CallStream.of("counters", 1, ahead, 1), () -> any -> start(counters));
      BlockPlan plan = new BlockPlan(leadIn, length.toNanos(), List.copyOf(streams.keySet()));
      BlockResult result = LoadGenerator.run(plan, streams, clock);
      counters.stop();
      if (result.failure().filter(each -> !workload.tolerates(each.problem().kind())).isPresent()) {
        throw result.failure().get();
      }
      double timed = (double) result.stream(Block.SEARCHES).all().calls();
      Map<String, Double> values = new HashMap<>(counters.perCall(timed));
      boolean held = result.stopped() || writes.finish(result, copy, values);
      return new Block(result, idleNanos(calls), held, values);
    }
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
      Outcome outcome = timing.calls() == 0 ? Outcome.NOT_DRAWN : Outcome.MEASURED;
      seen.add(new Observation(cases.get(i), outcome, probes.read(timing), saturation));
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
    List<Sample.Interval> timeline = block.searches().timeline();
    return new ArrayList<>(List.of(new Observation(id, first, outcome, timing, state, timeline)));
  }
}
