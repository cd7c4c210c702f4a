package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A call got no whole answer. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  // It travels from a fork to its worker as a serialised object.
  private final Problem.Kind kind;
  private final String summary;
  private final @Nullable String trace;
  private final boolean duringShutdown = Scratch.isJvmStopping();

  public CallException(Problem problem) {
    super(problem.message());
    kind = problem.kind();
    summary = problem.summary();
    trace = problem.trace();
  }

  /** For a message that quotes no such values. */
  public static CallException failed(String message) {
    return new CallException(new Problem(Problem.Kind.FAILED, message));
  }

  public static CallException timedOut(long timeoutMillis) {
    return new CallException(
        new Problem(
            Problem.Kind.TIMED_OUT, "no answer within the timeout of " + timeoutMillis + " ms"));
  }

  public static CallException unreachable(String what, IOException cause) {
    return new CallException(
        new Problem(Problem.Kind.UNREACHABLE, what + ": " + cause.getMessage()));
  }

  /** After Ctrl-C, calls fail only because their servers are being stopped. */
  public boolean duringShutdown() {
    return duringShutdown;
  }

  public Problem problem() {
    return new Problem(kind, String.valueOf(getMessage()), summary, trace);
  }
}
