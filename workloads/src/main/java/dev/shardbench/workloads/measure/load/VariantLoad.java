package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Timing;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.WriteDriver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs one variant's blocks. With writes, each searches a fresh copy of its indices. */
final class VariantLoad {
  private static final String COUNTERS = "reading the counters";

  /** They are read so long before the timed calls, which that would disturb. */
  private static final long COUNTERS_AHEAD_NANOS = Duration.ofMillis(10).toNanos();

  /**
   * One block may meet a stall. So many, if they are a quarter of all, show a write rate that is
   * too high.
   */
  private static final int MIN_MISSED_BLOCKS = 2;

  private final List<BenchmarkCase> cases;
  private final BenchmarkCase first;
  private final Probes probes;
  private final Probes mixProbes;
  private final Clock clock;
  private int blocks;
  private int missedBlocks;

  /** {@code cases} are in the order of the mix. */
  VariantLoad(List<BenchmarkCase> cases, LoadWorkload workload, Clock clock) {
    this.cases = cases;
    first = cases.get(0);
    probes = workload.probes();
    mixProbes = workload.mixProbes();
    this.clock = clock;
  }

  List<BenchmarkCase> cases() {
    return cases;
  }

  double idleNanos(Offer.Calls calls) {
    return calls.requests().stream()
        .mapToDouble(i -> cases.get(i).estimatedNanos())
        .average()
        .orElseThrow();
  }

  /**
   * Empty if a call failed in any other way than these. That ends all the variant's cases, whose
   * mix would be lighter.
   */
  Optional<Block> run(Offer offer, Set<Problem.Kind> tolerated) {
    cases.stream()
        .flatMap(each -> Stream.ofNullable(each.problem()))
        .findFirst()
        .ifPresent(this::fail);
    Optional<Block> block = first.attempt(() -> run(offer));
    block
        .flatMap(ran -> ran.result().failure())
        .map(CallException::problem)
        .filter(problem -> !tolerated.contains(problem.kind()))
        .or(() -> Optional.ofNullable(first.problem()))
        .ifPresent(this::fail);
    return block.filter(any -> first.problem() == null);
  }

  private Block run(Offer offer) {
    BlockWrites writes = new BlockWrites(first.writer(), offer.length());
    long leadIn = first.writer().leadIn(offer.length()).toNanos();
    Offer.Calls calls = offer.calls();
    int count =
        (int)
            Math.min(
                calls.requests().size(),
                offer.arrivals().count(new BlockPlan(leadIn, offer.length().toNanos(), List.of())));
    List<BlockPlan.CallStream> streams = new ArrayList<>(writes.streams());
    streams.add(
        new BlockPlan.CallStream(
            Block.SEARCHES,
            offer.clients(),
            offer.arrivals(),
            calls.requests().subList(0, count),
            offer.limits()));
    streams.add(
        BlockPlan.CallStream.of(
            COUNTERS, 1, new Arrivals.Listed(List.of(leadIn - COUNTERS_AHEAD_NANOS)), 1));
    Probes.Counters counters = mixProbes.new Counters(first);
    try (WriteDriver.Copy copy = first.writer().copy()) {
      Map<String, Supplier<Driver.Client>> clients = writes.clients(copy);
      clients.put(
          Block.SEARCHES,
          copy.deployment()
              .driver(first.call(0))
              .prepare(
                  IntStream.range(0, count)
                      .mapToObj(
                          call -> cases.get(calls.requests().get(call)).call(calls.from() + call))
                      .toList()));
      clients.put(
          COUNTERS,
          () ->
              position -> {
                counters.start();
                return 0;
              });
      BlockResult result =
          LoadGenerator.run(
              new BlockPlan(leadIn, offer.length().toNanos(), streams), clients, clock);
      counters.stop();
      BlockWrites.Result written =
          result.stopped() ? new BlockWrites.Result(true, Map.of()) : writes.finish(result, copy);
      Map<String, Double> values =
          new HashMap<>(counters.perCall((double) result.stream(Block.SEARCHES).all().calls()));
      values.putAll(written.values());
      return new Block(offer, result, idleNanos(calls), values, written.held());
    }
  }

  /**
   * The mix and each request, as measured unless the writes fell behind. {@code ofMix} are more
   * values for it.
   */
  List<Schedule.Observation> measured(
      Block block, Saturation saturation, Map<String, Double> ofMix) {
    if (!block.heldWrites()) {
      return writesBehind(block);
    }
    blocks++;
    List<Schedule.Observation> observations = new ArrayList<>();
    observations.add(
        mix(
            block,
            Sample.Outcome.MEASURED,
            block.timing(block.searches().all()).with(block.values()).with(ofMix),
            saturation));
    for (int i = 0; i < cases.size(); i++) {
      Timing timing = block.timing(block.searches().ofKind(i));
      observations.add(
          new Schedule.Observation(
              cases.get(i).id(),
              cases.get(i),
              timing.calls() == 0 ? Sample.Outcome.NOT_DRAWN : Sample.Outcome.MEASURED,
              timing,
              probes.values(timing),
              saturation,
              List.of()));
    }
    return observations;
  }

  /** The same for a block whose times do not count. */
  List<Schedule.Observation> untimed(
      Block block, Sample.Outcome outcome, Map<String, Double> values) {
    Timing timing = Timing.of(values);
    return Stream.concat(
            Stream.of(mix(block, outcome, timing, Saturation.NONE)),
            cases.stream()
                .map(
                    each ->
                        new Schedule.Observation(
                            each.id(), each, outcome, timing, values, Saturation.NONE, List.of())))
        .toList();
  }

  /** Such a block had less to bear than the other variants' blocks. */
  List<Schedule.Observation> writesBehind(Block block) {
    double rate = block.values().getOrDefault(Metric.WRITE_RATE.name(), 0.0);
    blocks++;
    if (++missedBlocks >= MIN_MISSED_BLOCKS && 4 * missedBlocks >= blocks) {
      fail(
          new Problem(
              Problem.Kind.FAILED,
              String.format(
                  Locale.ROOT,
                  "the write rate cannot be held: %s were planned, and the server took %,.1f/s. Lower 'writes.rate'",
                  first.writer().plan().text(),
                  rate)));
    }
    return untimed(block, Sample.Outcome.WRITES_BEHIND, Map.of(Metric.WRITE_RATE.name(), rate));
  }

  private Schedule.Observation mix(
      Block block, Sample.Outcome outcome, Timing timing, Saturation saturation) {
    return new Schedule.Observation(
        new CaseId(WorkloadRun.Mix.NAME, first.id().variant()),
        first,
        outcome,
        timing,
        mixProbes.values(timing),
        saturation,
        block.searches().timeline());
  }

  private void fail(Problem problem) {
    cases.forEach(each -> each.fail(problem));
  }
}
