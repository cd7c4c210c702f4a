package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.Container;
import dev.shardbench.workloads.provision.ContainerPlan;
import dev.shardbench.workloads.provision.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Nodes in containers that share the first one's network. Over a Docker network they would have to
 * pass the production checks, which many machines fail.
 */
final class ContainerNodes {
  private static final int FIRST_TRANSPORT_PORT = 9300;

  private final ServerSpec spec;
  private final ServerSpec.Containers launch;
  private final Scratch scratch;
  private final int hostPort;
  private final List<Container> containers = new ArrayList<>();

  ContainerNodes(ServerSpec spec, ServerSpec.Containers launch, Scratch scratch, int hostPort) {
    this.spec = spec;
    this.launch = launch;
    this.scratch = scratch;
    this.hostPort = hostPort;
  }

  /** Starts every node, without waiting for it. A node that was stopped keeps its data. */
  List<Container> start() {
    if (!containers.isEmpty()) {
      containers.forEach(Container::startAgain);
      return containers;
    }
    Container first = Container.start(spec.nodeName(0), scratch, plan(0), hostPort);
    containers.add(first);
    for (int node = 1; node < spec.nodes(); node++) {
      first.requireRunning();
      containers.add(first.startBeside(spec.nodeName(node), scratch, plan(node)));
    }
    return containers;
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
