package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.RunningServer;
import java.util.List;

/** The nodes of a cluster that we start. The first one answers HTTP on loopback. */
sealed interface Nodes permits ProcessNodes, ContainerNodes {
  /** Starts every node, without waiting for it. */
  List<? extends RunningServer> start();

  /** Ends every node and keeps its data for the next start. */
  void stop();
}
