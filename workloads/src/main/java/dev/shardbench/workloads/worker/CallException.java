package dev.shardbench.workloads.worker;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.experiment.Call;

/** A call got no whole answer. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  public CallException(Problem problem) {
    super(problem.message());
    this.problem = problem;
  }

  /** For a message that may quote values from documents or parameters. */
  public CallException(Problem.Kind kind, String message) {
    this(new Problem(kind, message, ""));
  }

  /** For a message that quotes no such values. */
  public static CallException failed(String message) {
    return new CallException(new Problem(Problem.Kind.FAILED, message));
  }

  public static CallException timedOut(Call call) {
    return failed("no answer within the timeout of " + call.timeoutMillis() + " ms");
  }

  public Problem problem() {
    return problem;
  }
}
