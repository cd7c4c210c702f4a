package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WritePlan;
import dev.shardbench.workloads.targets.WriteSequence;
import dev.shardbench.workloads.worker.Messages;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A variant's share of a cluster: its indices, and the cluster settings under which they are
 * searched.
 */
record ClusterDeployment(
    ElasticsearchTarget target,
    Cluster cluster,
    Clusters.Indices indices,
    DeploymentPlan plan,
    Resources resources)
    implements Deployment {
  private static final String CACHED =
      "This call cannot turn the request cache off, so repeats may be answered from it. A search with size 0 can.";

  @Override
  public Description describe() {
    Map<String, String> conditions =
        target.loadsData()
            ? target.layout().conditions(plan.indices(target.layout()))
            : new LinkedHashMap<>();
    Stream.concat(
            plan.calls().ingests().stream().map(call -> call.indices().get(0)),
            plan.writes().stream().map(WritePlan::index))
        .forEach(
            index ->
                conditions.put(
                    Layout.REFRESH_INTERVAL,
                    target
                        .layout()
                        .refreshIntervalOf(plan.options().getOrDefault(index, IndexOptions.NONE))));
    if (cachesStayOn()) {
      conditions.put(
          "caches",
          "request cache off; the node query cache could not be turned off on existing indices");
    }

    target.clusterSettings().forEach((key, value) -> conditions.put(key, Description.spell(value)));
    return new Description(cluster.name(), conditions, indices.layouts().get(), cluster.host());
  }

  /** Only an index's owner can turn its caches off. */
  private boolean cachesStayOn() {
    return !target.loadsData() && !plan.caches();
  }

  @Override
  public Driver ingestDriver(Call ingest) {
    return new ClusterIngestDriver(
        this,
        ingest,
        new WriteSequence.Ingest(
            plan.writtenIndex(target.layout(), ingest.indices().get(0)),
            IngestOperation.Settings.of(ingest).updates()));
  }

  @Override
  public Driver driver(Call call) {
    return call.holdsJoin()
        ? JoinDriver.of(this, call)
        : new HttpDriver(
            this,
            cachesStayOn() && call.operation().withoutRequestCache(call).isEmpty()
                ? List.of(CACHED)
                : List.of());
  }

  @Override
  public WriteDriver writeDriver(Duration length) {
    return plan.writes().stream()
        .<WriteDriver>map(writes -> new ClusterWriteDriver(this, writes, length))
        .findFirst()
        .orElse(new WriteDriver.None(this));
  }

  @Override
  public LoadedData data(Call call) {
    return builtData().stream()
        .findFirst()
        .orElseGet(
            () -> LoadedData.fixed(resources, cluster.address(), call.indexExpressions().toList()));
  }

  @Override
  public List<LoadedData> builtData() {
    return indices.built();
  }

  @Override
  public Optional<URI> address() {
    return Optional.of(cluster.address());
  }

  @Override
  public Optional<String> changedNodes() {
    return cluster.changedNodes();
  }

  @Override
  public List<ProcessHandle> processes() {
    return cluster.processes();
  }

  @Override
  public Optional<Server> server() {
    return cluster instanceof LocalCluster ours
        ? Optional.of(new Clusters.Started(ours))
        : Optional.empty();
  }

  @Override
  public Map<String, JsonNode> loadedMappings() {
    return indices.layouts().get().stream()
        .map(IndexLayout::index)
        .collect(
            Collectors.toMap(
                name -> name,
                name ->
                    new ExistingIndex(cluster.client(), indices.prefix() + name, plan.timeout())
                        .mapping()));
  }

  @Override
  public OptionalDouble timeEmptyCalls() {
    return emptyCalls().median(cluster.client());
  }

  EmptyCalls emptyCalls() {
    return resources.shared(EmptyCalls.class, EmptyCalls::new, cluster);
  }

  Map<?, ?> sharedState() {
    return Map.of(cluster, target.clusterSettings());
  }

  void applySettings() {
    cluster.client().useSettings(target.clusterSettings());
  }

  /** The call with the names that its indices, and those in its body, have on the cluster. */
  Call address(Call call) {
    String prefix = indices.prefix();
    Call sent = cachesStayOn() ? call.operation().withoutRequestCache(call).orElse(call) : call;
    return prefix.isEmpty() ? sent : sent.withIndexNames(name -> prefix + name);
  }

  @Override
  public String withOwnNames(String response) {
    return response.replace("{\"_index\":\"" + indices.prefix(), "{\"_index\":\"");
  }

  /**
   * Runs a part of a timed write, whose failure makes its comparisons invalid and ends no others.
   */
  <T> T asCall(Supplier<T> step) {
    try {
      return step.get();
    } catch (ServerException e) {
      throw explain(new CallException(new Problem(Problem.Kind.FAILED, Messages.of(e), "")));
    } catch (CallException e) {
      throw explain(
          new CallException(
              new Problem(e.problem().kind(), Messages.of(e), e.problem().summary())));
    }
  }

  /** The failure, with the last words of a node that has ended. */
  CallException explain(CallException failure) {
    Problem problem = failure.problem();
    Optional<String> ending =
        problem.kind() == Problem.Kind.FAILED && !failure.duringShutdown()
            ? cluster.lostNode()
            : Optional.empty();
    return ending
        .map(
            text ->
                new CallException(
                    new Problem(
                        problem.kind(),
                        problem.message() + "\n" + text,
                        "a node of the server ended")))
        .orElse(failure);
  }
}
