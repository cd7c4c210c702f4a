package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ClusterUndoLog;
import dev.shardbench.workloads.cluster.Distribution;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Starts, reaches and loads the clusters of a run. */
public final class Clusters {
  /**
   * Indices whose names on their cluster start with {@code prefix}. Existing ones are not {@code
   * built} by us.
   */
  record Indices(String prefix, Supplier<List<IndexLayout>> layouts, List<LoadedData> built) {}

  /** A cluster that holds nothing else, so that its indices keep their names. */
  public record Dedicated(LocalCluster cluster, List<IndexLayout> layouts) {}

  record Started(LocalCluster cluster) implements Server {
    @Override
    public String name() {
      return cluster.name();
    }

    @Override
    public void restart() {
      cluster.restart();
    }

    @Override
    public OptionalLong compileNanos() {
      return cluster.sum(ProcessTimes::compileNanos);
    }

    @Override
    public OptionalLong cpuNanos() {
      return cluster.sum(ProcessTimes::cpuNanos);
    }

    @Override
    public OptionalLong collectionNanos() {
      return cluster.sum(ProcessTimes::collectionNanos);
    }

    @Override
    public List<ProcessHandle> processes() {
      return cluster.processes();
    }

    @Override
    public Optional<String> ending() {
      return cluster.lostNode();
    }
  }

  private Clusters() {}

  static Cluster shared(ClusterSpec spec, Resources resources) {
    Supplier<Cluster> maker =
        spec instanceof ClusterSpec.Existing existing
            ? () -> reach(existing, resources)
            : () -> start((ServerSpec) spec, resources);
    return resources.shared(Cluster.class, maker, spec);
  }

  static Indices sharedIndices(
      Cluster cluster, List<IndexPlan> plans, boolean caches, int copy, Resources resources) {
    Supplier<Indices> maker = () -> newIndices(cluster, plans, caches, resources);
    return resources.shared(Indices.class, maker, cluster, plans, caches, copy);
  }

  private static Indices newIndices(
      Cluster cluster, List<IndexPlan> plans, boolean caches, Resources resources) {
    String prefix = newPrefix(cluster, resources);
    ClusterUndoLog changes = cluster.client().changes();
    Runnable remove = () -> plans.forEach(plan -> changes.deleteIndex(prefix + plan.name()));
    LoadedData data =
        LoadedData.of(() -> load(cluster, plans, prefix, caches, resources), remove, resources);
    return new Indices(prefix, data::layouts, List.of(data));
  }

  /** One that no other index of this run has. */
  static String newPrefix(Cluster cluster, Resources resources) {
    int number =
        resources.shared(AtomicInteger.class, AtomicInteger::new, Indices.class).incrementAndGet();
    return cluster.indexPrefix() + "layout" + number + "-";
  }

  public static Dedicated dedicated(ServerSpec spec, List<IndexPlan> plans, Resources resources) {
    return resources.shared(
        Dedicated.class,
        () -> {
          LocalCluster cluster = start(spec, resources);
          return new Dedicated(cluster, load(cluster, plans, "", false, resources));
        },
        spec,
        plans);
  }

  private static Cluster reach(ClusterSpec.Existing spec, Resources resources) {
    resources.progress().step("Connecting to " + spec.name());
    ExistingCluster cluster = ExistingCluster.reach(spec);
    cluster.client().changes().announceTo(resources.progress()::step);
    resources.onClose(
        () -> {
          cluster.close();
          resources.addLeftovers(cluster.leftovers());
        });
    return cluster;
  }

  private static LocalCluster start(ServerSpec spec, Resources resources) {
    ServerSpec provided = Distribution.provide(spec, resources.progress()::step);
    resources.progress().step("Starting " + spec.name());
    LocalCluster cluster = LocalCluster.start(provided);
    resources.onClose(cluster::close);
    resources.watch(new Started(cluster));
    return cluster;
  }

  private static List<IndexLayout> load(
      Cluster cluster, List<IndexPlan> plans, String prefix, boolean caches, Resources resources) {
    List<IndexLayout> layouts = new ArrayList<>();
    for (IndexPlan plan : plans) {
      long bytes = FreeDisk.indexBytes(plan, plan.data().documents());
      ClusterDisk.require(cluster, plan, bytes, resources);
      String place =
          cluster instanceof ExistingCluster
              ? cluster.address() + " as " + prefix + "*"
              : cluster.name();
      resources.progress().step(plan.loadingInto(place));
      layouts.add(ClusterLoader.load(cluster, plan, prefix, caches));
    }
    return layouts;
  }
}
