package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One request on one variant, ready to be timed. */
public final class BenchmarkCase {
  private final CaseId id;
  private final Driver driver;
  private final IntFunction<Call> calls;
  private final double extraWork;
  private double estimatedNanos;
  private boolean warmedUp = true;
  private @Nullable Problem problem;

  /**
   * Nothing is sent yet.
   *
   * @param calls gives the call for each position in the seeded sequence of parameter values
   * @param extraWork the share of calls that are made twice, to plant a slowdown
   */
  public BenchmarkCase(CaseId id, Driver driver, IntFunction<Call> calls, double extraWork) {
    this.id = id;
    this.driver = driver;
    this.calls = calls;

    this.extraWork = extraWork;
  }

  public CaseId id() {
    return id;
  }

  public Driver driver() {
    return driver;
  }

  public List<Call> calls(int from, int count) {
    return IntStream.range(from, from + count).mapToObj(calls).toList();
  }

  /** Set once a call has failed. The case then gets no more samples. */
  public @Nullable Problem problem() {
    return problem;
  }

  public void fail(Problem cause) {
    problem = problem == null ? cause : problem;
  }

  /** False if its times were still falling when a warm-up ended. */
  public boolean warmedUp() {
    return warmedUp;
  }

  double extraWork() {
    return extraWork;
  }

  double estimatedNanos() {
    return estimatedNanos;
  }

  /** A rough time for a call, by which rounds are sized. */
  public void estimate(double nanos) {
    estimatedNanos = nanos;
  }

  void markNotWarmedUp() {
    warmedUp = false;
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
