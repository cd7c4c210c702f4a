package dev.shardbench.workloads.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.workloads.config.StartTimeout;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerProcess;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/** A cluster that we start on this machine, as processes or in containers, on loopback. */
public final class LocalCluster implements Cluster {
  private final Duration startTimeout = StartTimeout.read();

  private final ServerSpec spec;
  private final Scratch scratch;
  private final IntFunction<RunningServer> startNode;
  private final ClusterClient client;

  /** By number, from 0. One that an event has ended is not among them. */
  private final Map<Integer, RunningServer> running = new ConcurrentSkipListMap<>();

  /** From a block's first event until the cluster is whole again. */
  private volatile boolean disturbed;

  private List<ProcessTimes> times = List.of();
  private JsonNode firstNode = MissingNode.getInstance();

  private LocalCluster(ServerSpec spec) {
    this.spec = spec;
    scratch = Scratch.create(spec.product().program());
    List<Integer> ports = ServerProcess.freePorts(2 * spec.nodes());
    boolean fromZip = false;
    if (spec.launch() instanceof ServerSpec.Processes processes) {
      startNode = new ProcessNodes(spec, processes, scratch, ports)::start;
      fromZip = processes.home() == null;
    } else {
      ServerSpec.Containers containers = (ServerSpec.Containers) spec.launch();
      startNode =
          new ContainerNodes(spec, containers, scratch, ports.subList(0, spec.nodes()))::start;
    }
    List<URI> addresses =
        ports.stream()
            .limit(spec.nodes())
            .map(port -> URI.create("http://127.0.0.1:" + port))
            .toList();
    client = new ClusterClient(spec.name(), addresses, Login.NONE, fromZip);
  }

  public static LocalCluster start(ServerSpec spec) {
    LocalCluster cluster = new LocalCluster(spec);
    try {
      cluster.launch();
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  @Override
  public String name() {
    return spec.product().title() + " " + firstNode.path("version").asText();
  }

  @Override
  public ClusterClient client() {
    return client;
  }

  @Override
  public Host host() {
    Map<String, String> conditions = Cluster.jvmOf(firstNode);
    if (spec.launch() instanceof ServerSpec.Containers containers) {
      conditions.put("image", containers.image());
      if (containers.cpus() != null) {
        conditions.put("processors per node", containers.cpus().toString());
      }
    }
    return new Host(Host.Kind.STARTED, spec.nodes(), conditions);
  }

  @Override
  public List<ProcessHandle> processes() {
    return times.stream().flatMap(node -> node.busiest().stream()).toList();
  }

  @Override
  public String indexPrefix() {
    return "";
  }

  /** Gives every node a fresh JVM, keeping the data and the address. */
  public void restart() {
    running.values().forEach(RunningServer::stop);
    running.clear();
    launch();
  }

  /** Does not wait for a node that it starts. */
  public void apply(NodeEvent event) {
    disturbed = true;
    int node = event.node() - 1;
    switch (event.action()) {
      case STOP -> requireNonNull(running.remove(node)).stop();
      case KILL -> requireNonNull(running.remove(node)).kill();
      case START -> running.put(node, startNode.apply(node));
    }
  }

  /** Whether every node has been started again, if not yet joined. */
  public boolean hasAllNodes() {
    return running.size() == spec.nodes();
  }

  /**
   * Whether the indices whose names start so are green on the nodes that should be up, now or
   * within a second.
   */
  public boolean isGreen(String prefix) {
    return client.isGreen(prefix, running.size(), "");
  }

  /** The copies of those indices' shards that this node holds. It counts from 1. */
  public int shardsOn(int node, String prefix) {
    return Collections.frequency(
        client.get("/_cat/shards/" + prefix + "*?format=json&h=node").findValuesAsText("node"),
        ServerSpec.nodeId(node - 1));
  }

  /** One node of several may end while the others still answer every call. */
  @Override
  public Optional<String> changedNodes() {
    return running.values().stream()
        .filter(any -> spec.nodes() > 1)
        .flatMap(node -> node.exit().stream())
        .findFirst();
  }

  /** Over the nodes, if we can see them all. */
  public OptionalLong sum(Function<ProcessTimes, OptionalLong> time) {
    List<OptionalLong> nodes = times.stream().map(time).toList();
    return nodes.stream().allMatch(OptionalLong::isPresent)
        ? OptionalLong.of(nodes.stream().mapToLong(OptionalLong::getAsLong).sum())
        : OptionalLong.empty();
  }

  @Override
  public Optional<String> lostNode() {
    return running.values().stream()
        .filter(any -> !disturbed)
        .flatMap(node -> node.awaitExit().stream())
        .findFirst();
  }

  /** Starts the nodes that are not running, and returns once the cluster is whole. */
  public void launch() {
    for (int node = 0; node < spec.nodes(); node++) {
      running.computeIfAbsent(node, startNode::apply);
    }
    requireNonNull(running.get(0)).awaitReady(startTimeout, this::isReady);
    disturbed = false;
    times = running.values().stream().map(RunningServer::times).toList();
    firstNode = client.get("/_nodes/_local/jvm").path("nodes").elements().next();
  }

  private boolean isReady() {
    running.values().forEach(RunningServer::requireRunning);
    return client.isReady(spec.nodes());
  }

  @Override
  public void close() {
    scratch.close();
  }
}
