package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.measure.Probes;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.PlannedCalls;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WriteSequence;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each call indexes an entry of the data into a fresh index. */
public record Ingest() implements InTurns {
  private static final int USUAL_WARM_UP_CALLS = 10;
  private static final Probes PROBES =
      Probes.of(
          List.of(
              Metric.TIME.withLabel("time until merged"),
              WriteMetrics.CPU_FOR_A_DOCUMENT,
              Metric.DISK,
              WriteMetrics.ACKNOWLEDGED,
              WriteMetrics.MERGES,
              WriteMetrics.REFRESHES,
              WriteMetrics.DRIVER_CPU));

  @Override
  public WorkloadRun record() {
    return new WorkloadRun.Ingest();
  }

  @Override
  public Probes probes() {
    return PROBES;
  }

  @Override
  public boolean hasLongCalls() {
    return true;
  }

  @Override
  public List<String> describe(Forecast forecast) {
    return List.of(
        "a whole index build: 1 to count the documents, about "
            + USUAL_WARM_UP_CALLS
            + " to warm up, and 1 in each round");
  }

  @Override
  public Map<String, String> definitions(String request, Call call) {
    return Map.of(request, call.text());
  }

  @Override
  public PlannedCalls addTo(PlannedCalls calls, Call call) {
    return calls.withIngest(call);
  }

  @Override
  public void check(Target target, DeploymentPlan plan, Call call) {
    plan.requireWritable(
        call.indices().get(0), IngestOperation.Settings.of(call).mix(), Dataset::documents);
    target.checkIngest(plan, call);
  }

  @Override
  public Driver driver(Deployment deployment, Call call) {
    return deployment.ingestDriver(call);
  }

  /** Each call is a build of its own, so no side keeps one build's luck. */
  @Override
  public LoadedData data(Deployment deployment, Call call) {
    return LoadedData.NONE;
  }

  @Override
  public Optional<String> whyNotCompared(
      Call call, DeploymentPlan plan, Call otherCall, DeploymentPlan otherPlan) {
    return Optional.of(
            "They index different numbers of documents, so each count was checked by itself.")
        .filter(any -> documents(call, plan) != documents(otherCall, otherPlan));
  }

  private static long documents(Call call, DeploymentPlan plan) {
    return new WriteSequence.Ingest(
            plan.index(Layout.DEFAULT, call.indices().get(0)),
            IngestOperation.Settings.of(call).mix())
        .documents();
  }
}
