package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.SweptValues;
import dev.shardbench.workloads.targets.Server;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One request on one variant, once its answers are checked.
 *
 * @param answers by baseline
 * @param notes what the check could not have
 */
record VerifiedCase(
    Request request,
    DeployedVariant deployed,
    BenchmarkCase benchmark,
    RequestProfile profile,
    SweptValues swept,
    Map<String, AnswerCheck> answers,
    List<String> notes) {
  CaseId id() {
    return benchmark.id();
  }

  boolean isForked() {
    return benchmark.driver().fork().isPresent();
  }

  boolean findsNothing() {
    Problem problem = benchmark.problem();
    return problem != null && problem.kind() == Problem.Kind.EMPTY;
  }

  boolean hasBaseline(VerifiedCase other) {
    return benchmark.hasBaseline(other.benchmark);
  }

  /** Where it and this baseline run. */
  Sampling sampling(VerifiedCase baseline) {
    Optional<Server> server = deployed.deployment().server();
    if (!server.equals(baseline.deployed.deployment().server())) {
      return benchmark.serversToRestart(baseline.benchmark).isEmpty()
          ? Sampling.NO_RESTART
          : Sampling.RESTARTS;
    }
    if (isForked() && baseline.isForked()) {
      return Sampling.FORKS;
    }
    return server.isPresent() ? Sampling.ONE_SERVER : Sampling.NO_RESTART;
  }
}
