package dev.shardbench.workloads.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Host;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A running cluster, ours or somebody else's. Closing it leaves nothing of ours behind. */
public sealed interface Cluster extends AutoCloseable permits LocalCluster, ExistingCluster {
  /** The product and its version, for the report. */
  String name();

  ClusterClient client();

  /** Where and how it runs, for the report. */
  Host host();

  /** Its nodes that are on this machine. */
  List<ProcessHandle> processes();

  /** Says how its nodes have changed since it was reached, if they have. */
  default Optional<String> changedNodes() {
    return Optional.empty();
  }

  /** What a node's entry in {@code _nodes} says of its JVM. */
  static Map<String, String> jvmOf(JsonNode node) {
    Map<String, String> conditions = new LinkedHashMap<>();
    if (node.has("jvm")) {
      long heap = node.at("/jvm/mem/heap_max_in_bytes").asLong();
      conditions.put("java", node.at("/jvm/version").asText());
      conditions.put("heap", heap % (1 << 30) == 0 ? (heap >> 30) + " GiB" : (heap >> 20) + " MiB");
    }
    return conditions;
  }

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
