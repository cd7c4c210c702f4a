package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.ValueShares;
import dev.shardbench.workloads.operation.Call;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One request on one variant, once its answers are checked.
 *
 * @param answers by baseline; the check after the writes may make one worse
 * @param notes what the check could not have
 */
record VerifiedCase(
    Request request,
    DeployedVariant deployed,
    BenchmarkCase benchmark,
    RequestProfile profile,
    ValueShares checked,
    Map<String, AnswerCheck> answers,
    List<String> notes) {
  CaseId id() {
    return benchmark.id();
  }

  boolean isForked() {
    return benchmark.driver().fork().isPresent();
  }

  /** For some of its checked values. */
  boolean sendsRouting() {
    return checked.all().stream()
        .anyMatch(value -> benchmark.call(value.position()).options().containsKey(Call.ROUTING));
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
    Optional<URI> cluster = deployed.deployment().address();
    Optional<URI> other = baseline.deployed.deployment().address();
    if (!benchmark.serversToRestart(baseline.benchmark).isEmpty()) {
      return Sampling.RESTARTS;
    }
    if (!cluster.equals(other)) {
      return cluster.isPresent() && other.isPresent() ? Sampling.TWO_SERVERS : Sampling.NO_RESTART;
    }
    return isForked() && baseline.isForked() ? Sampling.FORKS : Sampling.ONE_SERVER;
  }
}
