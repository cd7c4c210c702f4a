package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.Installation;
import dev.shardbench.workloads.provision.MavenZip;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.provision.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Nodes that are processes, each in its own copy of a distribution. */
final class ProcessNodes implements Nodes {
  private final ServerSpec spec;
  private final ServerSpec.Processes launch;
  private final Scratch scratch;
  private final List<Integer> ports;
  private final List<ServerProcess> running = new ArrayList<>();

  /** {@code ports} has each node's HTTP port, and then each one's transport port. */
  ProcessNodes(ServerSpec spec, ServerSpec.Processes launch, Scratch scratch, List<Integer> ports) {
    this.spec = spec;
    this.launch = launch;
    this.scratch = scratch;
    this.ports = ports;
  }

  @Override
  public List<ServerProcess> start() {
    for (int node = 0; node < spec.nodes(); node++) {
      if (!Files.exists(home(node))) {
        install(home(node));
      }
    }
    for (int node = 0; node < spec.nodes(); node++) {
      running.add(
          ServerProcess.start(spec.nodeName(node), scratch, command(node), environment(node)));
    }
    return List.copyOf(running);
  }

  @Override
  public void stop() {
    running.forEach(ServerProcess::close);
    running.clear();
  }

  /** The user's own settings stay behind: they may name the data or the peers of a real cluster. */
  private void install(Path destination) {
    Path home = launch.home();
    if (home == null) {
      MavenZip.unpack(spec.product().zip(spec.version()), destination);
      return;
    }
    String settings = "config/" + spec.product().program();
    Installation.copy(
        home, destination, Set.of("data", "logs", settings + ".yml", settings + ".keystore"));
    try {
      Files.createDirectories(destination.resolve("logs"));
      Files.createFile(destination.resolve(settings + ".yml"));
    } catch (IOException e) {
      throw new ServerException(home + " is no whole distribution: " + e.getMessage(), e);
    }
  }

  private List<String> command(int node) {
    Map<String, String> settings =
        spec.settings(
            scratch.path().getFileName().toString(),
            node,
            ports.get(node),
            ports.subList(spec.nodes(), ports.size()));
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
    return Map.of(
        "JAVA_HOME",
        javaHome.toString(),
        product.variable("JAVA_HOME"),
        javaHome.toString(),
        product.variable("JAVA_OPTS"),
        spec.javaOptions(),
        product.variable("PATH_CONF"),
        home(node).resolve("config").toString(),
        // Elasticsearch's launcher would leave a folder in the system's place at each start.
        "CLI_JAVA_OPTS",
        "-Djava.io.tmpdir=.",
        product.variable("TMPDIR"),
        home(node).resolve("logs").toString());
  }

  private Path home(int node) {
    return scratch.path().resolve("node-" + node);
  }
}
