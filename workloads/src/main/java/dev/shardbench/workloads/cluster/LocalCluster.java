package dev.shardbench.workloads.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerProcess;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** A cluster that we start on this machine, as processes or in containers, on loopback. */
public final class LocalCluster implements Cluster {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(4);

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
  public Map<String, String> conditions() {
    Map<String, String> conditions = new LinkedHashMap<>();
    conditions.put(
        "nodes", spec.nodes() + (spec.nodes() == 1 ? ", on" : ", sharing") + " this machine");
    conditions.put("java", firstNode.at("/jvm/version").asText());
    if (spec.launch() instanceof ServerSpec.Containers containers) {
      conditions.put("image", containers.image());
      if (containers.cpus() != null) {
        conditions.put("processors per node", containers.cpus().toString());
      }
    }
    return conditions;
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

  /** The time that the nodes' JIT compilers have worked, if we can see it. */
  public OptionalLong compileNanos() {
    return sum(ProcessTimes::compileNanos);
  }

  /** The nodes' processor time without that, if we can see it. */
  public OptionalLong cpuNanos() {
    return sum(ProcessTimes::cpuNanos);
  }

  public List<ProcessTimes> times() {
    return times;
  }

  private OptionalLong sum(Function<ProcessTimes, OptionalLong> time) {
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
    running.get(0).awaitReady(START_TIMEOUT, this::isReady);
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
