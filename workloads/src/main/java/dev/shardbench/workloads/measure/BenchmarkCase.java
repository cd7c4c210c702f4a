package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.WriteDriver;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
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
  private final WriteDriver writer;
  private boolean warm = true;
  private ExtraWork extraWork = new ExtraWork(position -> 0);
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
      Workload workload,
      Deployment deployment,
      WriteDriver writer,
      IntFunction<Call> calls) {
    this.id = id;
    this.baselines = baselines;
    Call first = calls.apply(0);
    this.driver = workload.driver(deployment, first);
    this.server = deployment.server().orElse(null);
    this.data = workload.data(deployment, first);
    this.writer = writer;
    this.calls = calls;
  }

  public CaseId id() {
    return id;
  }

  public Driver driver() {
    return driver;
  }

  /** That of its variant. */
  public WriteDriver writer() {
    return writer;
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

  /** A counter of all the JVMs that work for it; empty unless we can see them all. */
  public OptionalLong sum(Function<Jvm, OptionalLong> counter) {
    List<OptionalLong> times = jvms().stream().map(counter).toList();
    return times.isEmpty()
            || (driver.usesServer() && server == null)
            || times.stream().anyMatch(OptionalLong::isEmpty)
        ? OptionalLong.empty()
        : OptionalLong.of(times.stream().mapToLong(OptionalLong::getAsLong).sum());
  }

  /** Whether a server works for it whose compile time we cannot read. */
  public boolean hasUnknownCompileTime() {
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
    return Stream.concat(
            driver.notes().stream(),
            Stream.of("It was not yet warm when the warm-up ended.").filter(any -> !warm))
        .toList();
  }

  public ExtraWork extraWork() {
    return extraWork;
  }

  public void slowDown(ExtraWork work) {
    extraWork = work;
  }

  public double estimatedNanos() {
    return estimatedNanos;
  }

  /** A rough time for a call, by which rounds are sized. */
  public void estimate(double nanos) {
    estimatedNanos = nanos;
  }

  /** Its times were still falling, or its code was still being compiled, when a warm-up ended. */
  public void markNotWarmedUp() {
    warm = false;
  }

  /** For when its samples are discarded. */
  public void forgetWarmUps() {
    warm = true;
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
