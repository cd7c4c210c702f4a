package dev.shardbench.workloads.worker;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.experiment.Call;

/** A call got no whole answer. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Problem.Kind kind;

  public CallException(Problem.Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public static CallException failed(String message) {
    return new CallException(Problem.Kind.FAILED, message);
  }

  public static CallException timedOut(Call call) {
    return failed("no answer within the timeout of " + call.timeoutMillis() + " ms");
  }

  public Problem problem() {
    return new Problem(kind, String.valueOf(getMessage()));
  }
}
