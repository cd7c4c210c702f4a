package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.Container;
import dev.shardbench.workloads.provision.ContainerPlan;
import dev.shardbench.workloads.provision.Scratch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in containers that share the network of an idle one, which outlasts each of them. Over a
 * Docker network they would have to pass the production checks, which many machines fail.
 */
final class ContainerNodes {
  private static final int FIRST_TRANSPORT_PORT = 9300;

  private final ServerSpec spec;
  private final ServerSpec.Containers launch;
  private final Scratch scratch;
  private final List<Integer> hostPorts;
  private final Map<Integer, Container> containers = new HashMap<>();
  private @Nullable Container network;

  ContainerNodes(
      ServerSpec spec, ServerSpec.Containers launch, Scratch scratch, List<Integer> hostPorts) {
    this.spec = spec;
    this.launch = launch;
    this.scratch = scratch;
    this.hostPorts = hostPorts;
  }

  /** Starts a node, without waiting for it. One that was stopped keeps its data. */
  Container start(int node) {
    Container stopped = containers.get(node);
    if (stopped != null) {
      stopped.startAgain();
      return stopped;
    }
    if (network == null) {
      network =
          Container.start(spec.name(), scratch, ContainerPlan.idle(launch.image()), hostPorts);
    }
    network.requireRunning();
    Container started = network.startBeside(spec.nodeName(node), scratch, plan(node));
    containers.put(node, started);
    return started;
  }

  private ContainerPlan plan(int node) {
    List<Integer> transportPorts =
        IntStream.range(FIRST_TRANSPORT_PORT, FIRST_TRANSPORT_PORT + spec.nodes()).boxed().toList();
    Map<String, String> environment =
        spec.settings("shardbench", node, ContainerPlan.SEARCH_PORT + node, transportPorts);
    environment.put("http.host", "0.0.0.0");
    environment.put(spec.product().variable("JAVA_OPTS"), spec.javaOptions());
    ContainerPlan plan =
        spec.product() == Product.OPENSEARCH
            ? ContainerPlan.openSearch(launch.image(), environment)
            : ContainerPlan.elasticsearch(launch.image(), environment);
    Optional.ofNullable(launch.cpus()).ifPresent(plan::limit);
    return plan;
  }
}
