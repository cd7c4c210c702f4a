package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.search.IndexField;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.NodeEvents;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WriteSequence;
import dev.shardbench.workloads.worker.Messages;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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
    Layout layout = target.layout();
    Map<String, String> conditions =
        target.loadsData() ? layout.conditions(plan.indices(layout)) : new LinkedHashMap<>();
    indices.setByServer().forEach(conditions::putIfAbsent);
    if (!target.renames().names().isEmpty()) {
      conditions.put("indices", target.renames().text());
    }
    List<String> written = new ArrayList<>();
    plan.calls().ingests().forEach(call -> written.add(call.indices().get(0)));
    plan.writes().forEach(writes -> written.add(writes.index()));
    for (String index : written) {
      conditions.put(Layout.REFRESH_INTERVAL, layout.refreshIntervalOf(plan.optionsOf(index)));
    }
    if (cachesStayOn()) {
      conditions.put(
          "caches",
          "request cache off; the node query cache could not be turned off on existing indices");
    }

    if (!target.events().isEmpty()) {
      conditions.put(
          "events",
          target.events().stream().map(NodeEvent::text).collect(Collectors.joining(", ")));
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
    IndexPlan index = plan.writtenIndex(target.layout(), ingest.indices().get(0));
    WriteMix mix = IngestOperation.Settings.of(ingest).mix();
    return new ClusterIngestDriver(this, ingest, new WriteSequence.Ingest(index, mix));
  }

  @Override
  public Driver driver(Call call) {
    if (call.holdsJoin()) {
      return JoinDriver.of(this, call);
    }
    boolean cached = cachesStayOn() && call.operation().withoutRequestCache(call).isEmpty();
    return new HttpDriver(this, cached ? List.of(CACHED) : List.of());
  }

  @Override
  public WriteDriver writeDriver(Duration length) {
    return plan.writes().isEmpty()
        ? new WriteDriver.None(this)
        : new ClusterWriteDriver(this, plan.writes().get(0), length);
  }

  @Override
  public LoadedData data(Call call) {
    return builtData().isEmpty()
        ? LoadedData.fixed(
            resources, cluster.address(), target.withOwnIndices(call).indexExpressions().toList())
        : builtData().get(0);
  }

  @Override
  public List<LoadedData> builtData() {
    return indices.built();
  }

  @Override
  public OptionalLong freeDisk() {
    return cluster instanceof ExistingCluster
        ? ClusterDisk.free(cluster, target.layout().shardsOf(IndexOptions.NONE))
        : OptionalLong.empty();
  }

  @Override
  public NodeEvents nodeEvents() {
    return target.events().isEmpty()
        ? NodeEvents.NONE
        : new ClusterEvents((LocalCluster) cluster, target.events(), indices.prefix());
  }

  @Override
  public Optional<Supplier<Map<Timeline.Statistic, Double>>> statistics() {
    return Optional.of(
        resources.shared(
            NodeStatistics.class, () -> new NodeStatistics(cluster.client()), cluster));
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
    Map<String, JsonNode> mappings = new HashMap<>();
    for (IndexLayout layout : indices.layouts().get()) {
      String name = indices.prefix() + layout.index();
      mappings.put(
          layout.index(), new ExistingIndex(cluster.client(), name, plan.timeout()).mapping());
    }
    return mappings;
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
    if (prefix.isEmpty()) {
      return target.withOwnIndices(sent);
    }
    Call renamed = sent.withIndexNames(name -> prefix + name);
    try {
      return renamed.withBody(new IndexField(prefix).inRequest(renamed.body()));
    } catch (IllegalArgumentException e) {
      throw CallException.failed(String.valueOf(e.getMessage()));
    }
  }

  /** The reply with each index under the name that the experiment gave it. */
  byte[] withOwnNames(Call call, byte[] reply) {
    if (indices.prefix().isEmpty()) {
      return target.renames().inReply(call, reply);
    }
    List<String> names = new ArrayList<>(plan.data().keySet());
    plan.options().values().forEach(options -> names.addAll(options.aliases().keySet()));
    return new IndexField(indices.prefix())
        .inReply(new String(reply, UTF_8), names)
        .getBytes(UTF_8);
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
      Problem problem = new Problem(e.problem().kind(), Messages.of(e), e.problem().summary());
      throw explain(new CallException(problem));
    }
  }

  /** The same for a failure, which may also name an index that is not there. */
  CallException withOwnNames(Problem problem) {
    String message = problem.message().replace(indices.prefix(), "");
    return new CallException(
        new Problem(problem.kind(), message, problem.summary(), problem.trace()));
  }

  /** The failure, with the last words of a node that has ended. */
  CallException explain(CallException failure) {
    Problem problem = failure.problem();
    if ((problem.kind() != Problem.Kind.FAILED && problem.kind() != Problem.Kind.UNREACHABLE)
        || failure.duringShutdown()) {
      return failure;
    }
    return cluster
        .lostNode()
        .map(ending -> problem.message() + "\n" + ending)
        .map(message -> new Problem(problem.kind(), message, "a node of the server ended"))
        .map(CallException::new)
        .orElse(failure);
  }
}
