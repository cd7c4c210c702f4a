package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.StackProfile;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.operation.Call;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Samples the stacks of one request's variants, which take turns at untimed calls. */
final class StackSampler {
  /** Of the requests whose variants differ most. */
  static final int MAX_REQUESTS = 8;

  private static final int VALUES = 50;
  private static final int TURNS = 3;

  private record Turn(BenchmarkCase benchmark, Instant start, Instant end, long calls, long cpu) {}

  private final List<BenchmarkCase> cases;
  private final Duration length;
  private final List<Turn> turns = new ArrayList<>();
  private final Map<BenchmarkCase, List<ProcessHandle>> processes = new HashMap<>();
  private final Map<BenchmarkCase, StackTree> trees = new HashMap<>();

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
      context.progress().remark(String.valueOf(e.getMessage()));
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

    Map<ProcessHandle, FlightRecording> recordings = new LinkedHashMap<>();
    try {
      for (BenchmarkCase each : cases) {
        List<ProcessHandle> own =
            each.jvms().stream().flatMap(jvm -> jvm.processes().stream()).toList();
        processes.put(each, own);
        own.forEach(process -> recordings.computeIfAbsent(process, FlightRecording::new));
      }
      // The first turn is not kept, since starting a recording makes a JVM compile again.
      cases.forEach(this::takeTurn);
      turns.clear();
      for (int turn = 0; turn < TURNS; turn++) {
        cases.forEach(this::takeTurn);
      }
    } finally {
      recordings.forEach(
          (jvm, recording) -> recording.stop((time, methods) -> add(jvm, time, methods)));
    }
    // A busy machine takes fewer samples than the period says.
    double samples = trees.values().stream().mapToDouble(StackTree::samples).sum();
    double cpu = turns.stream().mapToDouble(Turn::cpu).sum();
    double nanosOfASample = Math.max((double) FlightRecording.PERIOD.toNanos(), cpu / samples);
    Map<BenchmarkCase, Long> calls =
        turns.stream().collect(Collectors.toMap(Turn::benchmark, Turn::calls, Long::sum));
    Map<CaseId, StackProfile> profiles = new HashMap<>();
    trees.forEach(
        (each, tree) ->
            profiles.put(each.id(), tree.finish(nanosOfASample / calls.getOrDefault(each, 1L))));
    return profiles;
  }

  private void add(ProcessHandle jvm, Instant time, List<String> methods) {
    for (Turn turn : turns) {
      boolean within = time.isAfter(turn.start()) && time.isBefore(turn.end());
      if (within && requireNonNull(processes.get(turn.benchmark())).contains(jvm)) {
        trees.computeIfAbsent(turn.benchmark(), any -> new StackTree()).add(methods);
      }
    }
  }

  private void takeTurn(BenchmarkCase benchmark) {
    // All variants get the same values, in whole passes.
    double slowest = cases.stream().mapToDouble(BenchmarkCase::estimatedNanos).max().orElseThrow();
    int values = (int) Math.max(1, Math.min(VALUES, length.toNanos() / slowest));
    int passes = (int) Math.max(1, length.toNanos() / (values * benchmark.estimatedNanos()));
    List<Call> calls = IntStream.range(0, values).mapToObj(benchmark::call).toList();
    try (Driver.Client client = benchmark.driver().prepare(calls).get()) {
      long before = benchmark.sum(Jvm::cpuNanos).orElse(0);
      Instant start = Instant.now();
      client.time(IntStream.range(0, passes * values).map(call -> call % values).toArray());
      Instant end = Instant.now();
      long cpu = benchmark.sum(Jvm::cpuNanos).orElse(0) - before;
      turns.add(new Turn(benchmark, start, end, (long) passes * values, cpu));
    }
  }
}
