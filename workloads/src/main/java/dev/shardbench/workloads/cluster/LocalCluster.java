package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.MavenZip;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Elasticsearch nodes started on this machine from Elastic's zip, on loopback. */
public final class LocalCluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final ServerSpec spec;
  private final Scratch scratch = Scratch.create("elasticsearch");
  private final List<Integer> httpPorts;
  private final List<Integer> transportPorts;
  private final List<ServerProcess> nodes = new ArrayList<>();
  private final ClusterClient client;

  private LocalCluster(ServerSpec spec) {
    this.spec = spec;
    List<Integer> ports = ServerProcess.freePorts(2 * spec.nodes());
    httpPorts = ports.subList(0, spec.nodes());
    transportPorts = ports.subList(spec.nodes(), ports.size());
    client = new ClusterClient(spec.name(), address());
  }

  public static LocalCluster start(ServerSpec spec) {
    LocalCluster cluster = new LocalCluster(spec);
    try {
      for (int node = 0; node < spec.nodes(); node++) {
        MavenZip.unpack(
            "org.elasticsearch.distribution.integ-test-zip:elasticsearch:zip:" + spec.version(),
            cluster.home(node));
      }
      cluster.launch();
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public ServerSpec spec() {
    return spec;
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + httpPorts.get(0));
  }

  public ClusterClient client() {
    return client;
  }

  /** Gives every node a fresh JVM, keeping the data and the address. */
  public void restart() {
    nodes.forEach(ServerProcess::close);
    nodes.clear();
    launch();
  }

  /** Says how a node ended, if one has. */
  public Optional<String> lostNode() {
    return nodes.stream().flatMap(node -> node.ending().stream()).findFirst();
  }

  private void launch() {
    for (int node = 0; node < spec.nodes(); node++) {
      String name = spec.name() + (spec.nodes() > 1 ? " node " + (node + 1) : "");
      nodes.add(ServerProcess.start(name, scratch, command(node), environment(node)));
    }
    for (int node = 0; node < spec.nodes(); node++) {
      int port = httpPorts.get(node);
      nodes.get(node).awaitReady(PATIENCE, () -> isListening(port));
    }
    nodes.get(0).awaitReady(PATIENCE, () -> client.isReady(spec.nodes()));
  }

  private static boolean isListening(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  private List<String> command(int node) {
    List<String> command = new ArrayList<>();
    command.add(home(node).resolve("bin/elasticsearch").toString());
    command.add("-Ecluster.name=" + scratch.path().getFileName());
    command.add("-Enode.name=node-" + node);
    command.add("-Enetwork.host=127.0.0.1");
    command.add("-Ehttp.port=" + httpPorts.get(node));
    command.add("-Etransport.port=" + transportPorts.get(node));
    command.add("-Ecluster.routing.allocation.disk.threshold_enabled=false");
    if (spec.nodes() == 1) {
      command.add("-Ediscovery.type=single-node");
    } else {
      command.add("-Ecluster.initial_master_nodes=node-0");
      command.add(
          transportPorts.stream()
              .map(port -> "127.0.0.1:" + port)
              .collect(Collectors.joining(",", "-Ediscovery.seed_hosts=", "")));
    }
    if (spec.majorVersion() >= 8) {
      command.add("-Expack.security.enabled=false");
    }
    return command;
  }

  private Map<String, String> environment(int node) {
    return Map.of(
        "JAVA_HOME", spec.javaHome().toString(),
        "ES_JAVA_HOME", spec.javaHome().toString(),
        "ES_JAVA_OPTS", "-Xms" + spec.heapBytes() + " -Xmx" + spec.heapBytes(),
        "ES_PATH_CONF", home(node).resolve("config").toString(),
        "ES_TMPDIR", home(node).resolve("logs").toString());
  }

  private Path home(int node) {
    return scratch.path().resolve("node-" + node);
  }

  @Override
  public void close() {
    try (scratch) {
      client.close();
    }
  }
}
