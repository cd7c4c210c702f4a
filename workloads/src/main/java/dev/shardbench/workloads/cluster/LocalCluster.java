package dev.shardbench.workloads.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.reports.run.Host;
import dev.shardbench.workloads.config.StartTimeout;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerProcess;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** A cluster that we start on this machine, as processes or in containers, on loopback. */
public final class LocalCluster implements Cluster {
  private final Duration startTimeout = StartTimeout.read();

  private final ServerSpec spec;
  private final Scratch scratch;
  private final Supplier<List<? extends RunningServer>> startNodes;
  private final ClusterClient client;
  private List<? extends RunningServer> running = List.of();
  private List<ProcessTimes> times = List.of();
  private JsonNode firstNode = MissingNode.getInstance();

  private LocalCluster(ServerSpec spec) {
    this.spec = spec;
    scratch = Scratch.create(spec.product().program());
    List<Integer> ports = ServerProcess.freePorts(2 * spec.nodes());
    boolean fromZip = false;
    if (spec.launch() instanceof ServerSpec.Processes processes) {
      startNodes = new ProcessNodes(spec, processes, scratch, ports)::start;
      fromZip = processes.home() == null;
    } else {
      ServerSpec.Containers containers = (ServerSpec.Containers) spec.launch();
      startNodes = new ContainerNodes(spec, containers, scratch, ports.get(0))::start;
    }
    client =
        new ClusterClient(
            spec.name(), URI.create("http://127.0.0.1:" + ports.get(0)), Login.NONE, fromZip);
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
    running.forEach(RunningServer::stop);
    launch();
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
    return running.stream().flatMap(node -> node.awaitExit().stream()).findFirst();
  }

  private void launch() {
    running = startNodes.get();
    running.get(0).awaitReady(startTimeout, this::isReady);
    times = running.stream().map(RunningServer::times).toList();
    firstNode = client.get("/_nodes/_local/jvm").path("nodes").elements().next();
  }

  private boolean isReady() {
    running.forEach(RunningServer::requireRunning);
    return client.isReady(spec.nodes());
  }

  @Override
  public void close() {
    scratch.close();
  }
}
