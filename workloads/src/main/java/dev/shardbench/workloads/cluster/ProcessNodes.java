package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.MavenZip;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.provision.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Nodes that are processes, each in its own copy of a distribution.
 *
 * @param ports each node's HTTP port, and then each one's transport port
 */
record ProcessNodes(
    ServerSpec spec, ServerSpec.Processes launch, Scratch scratch, List<Integer> ports) {

  private static final String LIBRARY_PATH = "LD_LIBRARY_PATH";

  /** Starts a node, without waiting for it. One that was stopped keeps its data. */
  ServerProcess start(int node) {
    if (!Files.exists(home(node))) {
      install(home(node));
    }
    return ServerProcess.start(spec.nodeName(node), scratch, command(node), environment(node));
  }

  /** The user's own settings are not copied: they may name a real cluster's data or nodes. */
  private void install(Path destination) {
    Path home = launch.home();
    if (home == null) {
      MavenZip.unpack(spec.product().zip(spec.version()), destination);
      return;
    }
    String settings = "config/" + spec.product().program();
    Stream<String> leftOut = Stream.of("data", "logs", settings + ".yml", settings + ".keystore");
    copy(home, destination, leftOut.map(home::resolve).toList());
    try {
      Files.createDirectories(destination.resolve("logs"));
      Files.createFile(destination.resolve(settings + ".yml"));
    } catch (IOException e) {
      throw new ServerException(home + " is no whole distribution: " + e.getMessage(), e);
    }
  }

  /** A link is replaced by what it points to. */
  private void copy(Path from, Path to, List<Path> leftOut) {
    try {
      if (Files.isDirectory(from)) {
        Files.createDirectory(to);
        try (Stream<Path> children = Files.list(from).filter(child -> !leftOut.contains(child))) {
          children.forEach(child -> copy(child, to.resolve(child.getFileName()), leftOut));
        }
      } else if (Files.isRegularFile(from)) {
        Files.copy(from, to);
      }
    } catch (IOException e) {
      throw new ServerException(
          "Cannot copy " + launch.home() + ": cannot read " + e.getMessage(), e);
    }
  }

  private List<String> command(int node) {
    String cluster = scratch.path().getFileName().toString();
    List<Integer> transportPorts = ports.subList(spec.nodes(), ports.size());
    Map<String, String> settings = spec.settings(cluster, node, ports.get(node), transportPorts);
    if (Files.exists(home(node).resolve("plugins/opensearch-security"))) {
      settings.put("plugins.security.disabled", "true");
    }
    List<String> command = new ArrayList<>();
    command.add(home(node).resolve("bin").resolve(spec.product().program()).toString());
    settings.forEach((key, value) -> command.add("-E" + key + "=" + value));
    return command;
  }

  private Map<String, String> environment(int node) {
    Path javaHome = launch.javaHome();
    Path home = launch.home();
    if (home != null && javaHome.startsWith(home)) {
      javaHome = home(node).resolve(home.relativize(javaHome));
    }
    Product product = spec.product();
    Map<String, String> environment = new HashMap<>();
    environment.put("JAVA_HOME", javaHome.toString());
    environment.put(product.variable("JAVA_HOME"), javaHome.toString());
    environment.put(product.variable("JAVA_OPTS"), spec.javaOptions());
    environment.put(product.variable("PATH_CONF"), home(node).resolve("config").toString());
    // Elasticsearch's launcher would leave a folder in the system's temporary folder.
    environment.put("CLI_JAVA_OPTS", "-Djava.io.tmpdir=.");
    environment.put(product.variable("TMPDIR"), home(node).resolve("logs").toString());
    // OpenSearch's start script leaves this out, and the node then dies on its first vector graph.
    Path vectorLibraries = home(node).resolve("plugins/opensearch-knn/lib");
    if (Files.isDirectory(vectorLibraries)) {
      String inherited = System.getenv().getOrDefault(LIBRARY_PATH, "");
      environment.put(LIBRARY_PATH, vectorLibraries + (inherited.isEmpty() ? "" : ":" + inherited));
    }
    return environment;
  }

  private Path home(int node) {
    return scratch.path().resolve("node-" + node);
  }
}
