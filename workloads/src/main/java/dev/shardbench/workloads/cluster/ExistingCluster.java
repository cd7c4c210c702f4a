package dev.shardbench.workloads.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.http.HttpsProxy;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import java.net.URI;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Somebody else's cluster. What we change there is undone when it is closed, and on Ctrl-C. */
public final class ExistingCluster implements Cluster {
  /** How the names of our indices there start. */
  private static final String NAME_START = "shardbench-";

  private static final long MAX_START_GAP_MILLIS = 5000;

  private final ClusterClient client;
  private final String name;
  private final Map<String, String> conditions = new LinkedHashMap<>();
  private final JsonNode nodes;
  private final List<String> versions;
  private final String indexPrefix = prefix(UUID.randomUUID().toString().substring(24));
  private volatile List<Leftover> leftovers = List.of();
  private final Thread hook = new Thread(this::undoChanges);
  private boolean undone;

  private ExistingCluster(ClusterSpec.Existing spec) {
    client = new ClusterClient(spec.name(), spec.addresses(), spec.login(), false);
    List<URI> silent = client.silentAddresses();
    nodes = Gateway.retrying(client::nodes);
    versions =
        nodes.valueStream().map(node -> node.path("version").asText()).distinct().sorted().toList();
    name =
        versions.isEmpty()
            ? spec.name()
            : spec.product().title() + " " + String.join(" and ", versions);
    conditions.put(
        "address",
        spec.addresses().stream()
            .map(each -> each + (silent.contains(each) ? " (did not answer)" : ""))
            .collect(Collectors.joining(", ")));
    HttpsProxy.of(spec.address(), System.getenv())
        .ifPresent(proxy -> conditions.put("proxy", proxy.toString()));
    List<Map<String, String>> jvms = nodes.valueStream().map(Cluster::jvmOf).distinct().toList();
    if (jvms.size() == 1) {
      conditions.putAll(jvms.get(0));
    }
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Checks the address, the certificate and the login. */
  public static ExistingCluster reach(ClusterSpec.Existing spec) {
    return new ExistingCluster(spec);
  }

  /** The prefix of our index names, given a run's random id. */
  public static String prefix(String random) {
    return NAME_START + random + "-";
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ClusterClient client() {
    return client;
  }

  @Override
  public Host host() {
    return new Host(Host.Kind.EXISTING, nodes.size(), conditions);
  }

  /**
   * A node in a container has another id here, so the process must also have started when its JVM
   * did.
   */
  @Override
  public List<ProcessHandle> processes() {
    return nodes.valueStream().flatMap(node -> processOf(node).stream()).toList();
  }

  private static Optional<ProcessHandle> processOf(JsonNode node) {
    long jvmStart = node.at("/jvm/start_time_in_millis").asLong();
    Predicate<Instant> isNear =
        start -> Math.abs(start.toEpochMilli() - jvmStart) < MAX_START_GAP_MILLIS;
    return ProcessHandle.of(node.at("/process/id").asLong())
        .filter(process -> process.info().startInstant().filter(isNear).isPresent());
  }

  /** A cluster that does not answer now is taken to be unchanged: its next call will show more. */
  @Override
  public Optional<String> changedNodes() {
    try {
      JsonNode now = nodes.isEmpty() ? nodes : client.nodes();
      if (now.isEmpty() || now.equals(nodes)) {
        return Optional.empty();
      }
      return Optional.of(
          now.size() == nodes.size()
              ? "a node of " + address() + " was restarted or replaced"
              : "the nodes of " + address() + " went from " + nodes.size() + " to " + now.size());
    } catch (ServerException e) {
      return Optional.empty();
    }
  }

  @Override
  public String indexPrefix() {
    return indexPrefix;
  }

  /** Those of its nodes; none if they do not tell this login. */
  public List<String> versions() {
    return versions;
  }

  /** What closing could not remove. */
  public List<Leftover> leftovers() {
    return leftovers;
  }

  private synchronized void undoChanges() {
    if (!undone) {
      undone = true;
      leftovers = client.changes().undo();
    }
  }

  @Override
  public void close() {
    undoChanges();
    if (!Scratch.isJvmStopping()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
