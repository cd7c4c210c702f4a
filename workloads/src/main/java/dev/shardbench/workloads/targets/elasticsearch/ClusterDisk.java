package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Resources;
import java.util.Comparator;
import java.util.List;

/** Checks that a cluster has room for an index of so many bytes. */
final class ClusterDisk {
  /** By default, a node with less free than this blocks writes to all its indices, ours or not. */
  private static final double FLOOD_STAGE_SHARE = 0.05;

  private static final long MAX_FLOOD_STAGE_BYTES = 100L << 30;

  private ClusterDisk() {}

  /** A cluster that does not show its disks to this login is not checked. */
  static void require(Cluster cluster, IndexPlan plan, long index, Resources resources) {
    if (!(cluster instanceof ExistingCluster)) {
      FreeDisk.requireInTemporaryFolder(plan, index, resources);
      return;
    }
    List<Long> free =
        cluster
            .client()
            .attempt("GET", "/_nodes/data:true/stats/fs?filter_path=nodes.*.fs.total", new byte[0])
            .body()
            .findValues("total")
            .stream()
            .map(
                disk ->
                    disk.path("available_in_bytes").asLong()
                        - Math.min(
                            MAX_FLOOD_STAGE_BYTES,
                            (long) (FLOOD_STAGE_SHARE * disk.path("total_in_bytes").asLong())))
            .sorted(Comparator.reverseOrder())
            .limit(plan.shards() * (1L + plan.replicas()))
            .toList();
    if (!free.isEmpty()) {
      FreeDisk.require(
          plan,
          index,
          free.stream().mapToLong(bytes -> Math.max(0, bytes)).sum(),
          "on " + cluster.address(),
          "use another cluster");
    }
  }
}
