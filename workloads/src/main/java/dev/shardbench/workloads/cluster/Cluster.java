package dev.shardbench.workloads.cluster;

import java.net.URI;
import java.util.Map;
import java.util.Optional;

/** A running cluster, ours or somebody else's. Closing it leaves nothing of ours behind. */
public sealed interface Cluster extends AutoCloseable permits LocalCluster, ExistingCluster {
  /** The product and its version, for the report. */
  String name();

  ClusterClient client();

  /** Where and how it runs, for the report. */
  Map<String, String> conditions();

  /** What the name of every index that we create there starts with. */
  String indexPrefix();

  /** Says how a node that we started ended, if one has. */
  default Optional<String> lostNode() {
    return Optional.empty();
  }

  default URI address() {
    return client().address();
  }

  @Override
  void close();
}
