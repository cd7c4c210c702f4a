package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Server;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request on one variant, ready to be timed. */
public final class BenchmarkCase {
  private final CaseId id;
  private final List<String> baselines;
  private final Driver driver;
  private final @Nullable Server server;
  private final LoadedData data;
  private final IntFunction<Call> calls;
  private final ExtraWork extraWork;
  private final boolean ingest;
  private final Map<String, String> notes = new LinkedHashMap<>();
  private double estimatedNanos;

  private @Nullable Problem problem;

  /**
   * Nothing is sent yet.
   *
   * @param baselines the names of the variants that it is compared with
   * @param calls gives the call for each position in the seeded sequence of parameter values
   */
  public BenchmarkCase(
      CaseId id,
      List<String> baselines,
      Deployment deployment,
      IntFunction<Call> calls,
      ExtraWork extraWork) {
    this.id = id;
    this.baselines = baselines;
    Call first = calls.apply(0);
    this.driver = deployment.driver(first);
    this.server = deployment.server().orElse(null);
    this.data = deployment.data(first);
    this.ingest = first.writes();
    this.calls = calls;
    this.extraWork = extraWork;
  }

  public CaseId id() {
    return id;
  }

  public Driver driver() {
    return driver;
  }

  public LoadedData data() {
    return data;
  }

  public boolean hasBaseline(BenchmarkCase other) {
    return id.request().equals(other.id.request()) && baselines.contains(other.id.variant());
  }

  /** Two servers' JVMs settle differently, and only restarts can average that out. */
  public List<Server> serversToRestart(BenchmarkCase baseline) {
    return server == null || baseline.server == null || server.equals(baseline.server)
        ? List.of()
        : List.of(server, baseline.server);
  }

  /** Those of ours that do its work. */
  public List<Jvm> jvms() {
    return Stream.<Jvm>concat(driver.fork().stream(), Stream.ofNullable(server)).toList();
  }

  /** Whether each call is a whole load. */
  boolean isIngest() {
    return ingest;
  }

  /** The processor time of all that work for it, so far; empty unless we can see it all. */
  public OptionalLong cpuNanos() {
    List<OptionalLong> times = jvms().stream().map(Jvm::cpuNanos).toList();
    return times.isEmpty()
            || (driver.usesServer() && server == null)
            || times.stream().anyMatch(OptionalLong::isEmpty)
        ? OptionalLong.empty()
        : OptionalLong.of(times.stream().mapToLong(OptionalLong::getAsLong).sum());
  }

  /** Whether a server works for it whose compile time we cannot read. */
  boolean hasUnknownCompileTime() {
    return driver.usesServer() && (server == null || server.compileNanos().isEmpty());
  }

  public Call call(int position) {
    return calls.apply(position);
  }

  /** Set once a call has failed. The case then gets no more samples. */
  public @Nullable Problem problem() {
    return problem;
  }

  public void fail(Problem cause) {
    problem = problem == null ? cause : problem;
  }

  /** What a reader of its times should know. */
  public List<String> notes() {
    return Stream.concat(driver.notes().stream(), notes.values().stream()).toList();
  }

  /** Replaces any earlier note on this subject. */
  void note(String subject, String text) {
    notes.put(subject, text);
  }

  ExtraWork extraWork() {
    return extraWork;
  }

  public double estimatedNanos() {
    return estimatedNanos;
  }

  /** A rough time for a call, by which rounds are sized. */
  public void estimate(double nanos) {
    estimatedNanos = nanos;
  }

  /** Its times were still falling, or its code was still being compiled, when a warm-up ended. */
  void markNotWarmedUp() {
    note("warm-up", "Its times had not settled when the warm-up ended.");
  }

  /** Runs a step, unless this case has failed. A failed call ends this case and no other. */
  public <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return problem == null ? Optional.of(step.get()) : Optional.empty();
    } catch (CallException e) {
      if (e.duringShutdown()) {
        throw e;
      }
      fail(e.problem());
      return Optional.empty();
    }
  }
}
