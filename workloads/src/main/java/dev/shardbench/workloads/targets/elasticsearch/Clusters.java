package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.Distribution;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Starts, reaches and loads the clusters of a run. */
public final class Clusters {
  /**
   * Indices whose names on their cluster start with {@code prefix}. Existing ones have no data of
   * ours.
   */
  record Indices(String prefix, List<IndexLayout> layouts, @Nullable LoadedData data) {}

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
      return cluster.compileNanos();
    }

    @Override
    public OptionalLong cpuNanos() {
      return cluster.cpuNanos();
    }

    @Override
    public long collectionNanos() {
      return cluster.times().stream().mapToLong(ProcessTimes::collectionNanos).sum();
    }

    @Override
    public List<ProcessHandle> processes() {
      return cluster.times().stream().flatMap(node -> node.busiest().stream()).toList();
    }

    @Override
    public Optional<String> ending() {
      return cluster.lostNode();
    }
  }

  private Clusters() {}

  static Cluster shared(ClusterSpec spec, Resources resources) {
    return resources.shared(
        Cluster.class,
        () ->
            spec instanceof ClusterSpec.Existing existing
                ? reach(existing, resources)
                : start((ServerSpec) spec, resources),
        spec);
  }

  static Indices loadShared(
      Cluster cluster, List<IndexPlan> plans, boolean caches, int copy, Resources resources) {
    return resources.shared(
        Indices.class,
        () -> {
          String prefix = newPrefix(cluster, resources);
          List<IndexLayout> layouts = load(cluster, plans, prefix, caches, resources);
          return new Indices(
              prefix,
              layouts,
              LoadedData.of(
                  layouts,
                  () ->
                      plans.forEach(
                          plan -> cluster.client().changes().deleteIndex(prefix + plan.name())),
                  () -> load(cluster, plans, prefix, caches, resources)));
        },
        cluster,
        plans,
        caches,
        copy);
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
      resources
          .progress()
          .step(
              plan.loadingInto(
                  cluster instanceof ExistingCluster
                      ? cluster.address() + " as " + prefix + "*"
                      : cluster.name()));
      layouts.add(ClusterLoader.load(cluster, plan, prefix, caches));
    }
    return layouts;
  }
}
