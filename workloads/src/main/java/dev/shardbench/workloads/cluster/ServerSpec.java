package dev.shardbench.workloads.cluster;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cluster for us to start. */
public record ServerSpec(Product product, String version, int nodes, long heapBytes, Launch launch)
    implements ClusterSpec {
  public static final Path OWN_JAVA = Path.of(System.getProperty("java.home"));
  public static final ServerSpec DEFAULT =
      new ServerSpec(
          Product.ELASTICSEARCH,
          Product.ELASTICSEARCH.usualVersion(),
          1,
          2L << 30,
          new Processes(null, OWN_JAVA));

  /** How its nodes run. */
  public sealed interface Launch {}

  /** As processes, from the distribution in {@code home} or else from the version's zip. */
  public record Processes(@Nullable Path home, Path javaHome) implements Launch {}

  /** From the vendor's whole {@link Distribution}, on its own JDK unless another is named. */
  public record Download(@Nullable Path javaHome) implements Launch {}

  /** In containers, each of which may use {@code cpus} processors, or all. */
  public record Containers(String image, @Nullable Double cpus) implements Launch {}

  public ServerSpec withLaunch(Launch other) {
    return new ServerSpec(product, version, nodes, heapBytes, other);
  }

  /** What the cluster calls the node with this number, from 0. */
  static String nodeId(int node) {
    return "node-" + node;
  }

  @Override
  public String name() {
    return launch instanceof Containers containers
        ? product.title() + " from " + containers.image()
        : product.title() + " " + version;
  }

  String nodeName(int node) {
    return name() + (nodes > 1 ? " node " + (node + 1) : "");
  }

  /** The last two let a flame graph see inlined methods, and change no code. */
  String javaOptions() {
    return "-Xms"
        + heapBytes
        + " -Xmx"
        + heapBytes
        + " -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints";
  }

  /** One node's settings. Nodes talk over loopback, which spares them the production checks. */
  Map<String, String> settings(
      String cluster, int node, int httpPort, List<Integer> transportPorts) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("cluster.name", cluster);
    settings.put("node.name", nodeId(node));
    settings.put("network.host", "127.0.0.1");
    settings.put("http.port", Integer.toString(httpPort));
    settings.put("transport.port", transportPorts.get(node).toString());
    settings.put("cluster.routing.allocation.disk.threshold_enabled", "false");
    int major = Product.major(version);
    if (nodes == 1) {
      settings.put("discovery.type", "single-node");
    } else {
      String role = product == Product.OPENSEARCH && major >= 2 ? "cluster_manager" : "master";
      settings.put("cluster.initial_" + role + "_nodes", "node-0");
      List<String> seeds = transportPorts.stream().map(port -> "127.0.0.1:" + port).toList();
      settings.put("discovery.seed_hosts", String.join(",", seeds));
    }
    if (product == Product.ELASTICSEARCH && major >= 8) {
      settings.put("xpack.security.enabled", "false");
    }
    return settings;
  }
}
