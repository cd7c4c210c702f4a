package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.StackProfile;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.provision.FlightRecording;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Samples the stacks of one request's variants, which take turns at untimed calls. */
final class StackSampler {
  /** Of the requests whose variants differ most. */
  static final int MAX_REQUESTS = 8;

  private static final int VALUES = 50;
  private static final int TURNS = 3;

  /** The first turn is not kept, since starting a recording makes a JVM compile again. */
  private record Turn(
      BenchmarkCase benchmark,
      Instant start,
      Instant end,
      long calls,
      long cpuNanos,
      boolean kept) {}

  private final List<BenchmarkCase> cases;
  private final Duration length;
  private final List<Turn> turns = new ArrayList<>();

  /** For one request's cases. {@code notes} hears why there are none. */
  static Map<CaseId, StackProfile> of(
      List<VerifiedCase> all, Measuring measuring, RunContext context, Consumer<String> notes) {
    String request = all.get(0).request().name();
    List<BenchmarkCase> ours =
        all.stream()
            .map(VerifiedCase::benchmark)
            .filter(
                each ->
                    each.problem() == null
                        && !each.jvms().isEmpty()
                        && measuring.samples().meanNanos(each.id()).isPresent())
            .toList();
    if (ours.size() < 2) {
      notes.accept(
          request
              + " has no flame graph, which needs two timed variants on the engine or on servers that Shardbench starts.");
      return Map.of();
    }
    measuring.sampler().warmUp(ours);
    context.progress().step("Sampling the stacks of " + request);
    try {
      return new StackSampler(ours, context.options().quick()).sample();
    } catch (ServerException | CallException e) {
      if (Scratch.isJvmStopping()) {
        throw e;
      }
      context.progress().step(String.valueOf(e.getMessage()));
      notes.accept(
          request
              + " has no flame graph, since a JVM could not be sampled. The console has the cause.");
      return Map.of();
    }
  }

  /** The cases are warm, in JVMs that we started. */
  private StackSampler(List<BenchmarkCase> cases, boolean quick) {
    this.cases = cases;
    length = Duration.ofMillis(quick ? 200 : 1000);
  }

  private Map<CaseId, StackProfile> sample() {

    Map<BenchmarkCase, List<ProcessHandle>> processes = new HashMap<>();
    Map<BenchmarkCase, StackTree> trees = new HashMap<>();
    Map<ProcessHandle, FlightRecording> recordings = new LinkedHashMap<>();
    try {
      for (BenchmarkCase each : cases) {
        List<ProcessHandle> own =
            each.jvms().stream().flatMap(jvm -> jvm.processes().stream()).toList();
        processes.put(each, own);
        own.forEach(process -> recordings.computeIfAbsent(process, FlightRecording::new));
      }
      for (int turn = 0; turn <= TURNS; turn++) {
        for (BenchmarkCase each : cases) {
          takeTurn(each, turn > 0);
        }
      }
    } finally {

      recordings.forEach(
          (process, recording) ->
              recording.stop(
                  (time, methods) ->
                      turns.stream()
                          .filter(
                              turn ->
                                  turn.kept()
                                      && time.isAfter(turn.start())
                                      && time.isBefore(turn.end())
                                      && requireNonNull(processes.get(turn.benchmark()))
                                          .contains(process))
                          .forEach(
                              turn ->
                                  trees
                                      .computeIfAbsent(turn.benchmark(), any -> new StackTree())
                                      .add(methods))));
    }
    // A busy machine takes fewer samples than the period says.
    double nanosOfASample =
        Math.max(
            (double) FlightRecording.PERIOD.toNanos(),
            (double) turns.stream().filter(Turn::kept).mapToLong(Turn::cpuNanos).sum()
                / trees.values().stream().mapToLong(StackTree::samples).sum());
    Map<CaseId, StackProfile> profiles = new HashMap<>();
    trees.forEach(
        (each, tree) ->
            profiles.put(
                each.id(),
                tree.finish(
                    nanosOfASample
                        / turns.stream()
                            .filter(turn -> turn.kept() && turn.benchmark().equals(each))
                            .mapToLong(Turn::calls)
                            .sum())));
    return profiles;
  }

  private void takeTurn(BenchmarkCase benchmark, boolean kept) {
    // All variants get the same values, in whole passes.
    double slowest = cases.stream().mapToDouble(BenchmarkCase::estimatedNanos).max().orElseThrow();
    int values = (int) Math.max(1, Math.min(VALUES, length.toNanos() / slowest));
    int passes = (int) Math.max(1, length.toNanos() / (values * benchmark.estimatedNanos()));
    try (Driver.Client client =
        benchmark
            .driver()
            .prepare(IntStream.range(0, values).mapToObj(benchmark::call).toList())
            .get()) {
      long cpu = benchmark.sum(Jvm::cpuNanos).orElse(0);
      Instant start = Instant.now();
      client.time(IntStream.range(0, passes * values).map(call -> call % values).toArray());
      turns.add(
          new Turn(
              benchmark,
              start,
              Instant.now(),
              (long) passes * values,
              benchmark.sum(Jvm::cpuNanos).orElse(0) - cpu,
              kept));
    }
  }
}
