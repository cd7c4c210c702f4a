package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterClient;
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
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Starts, reaches and loads the clusters of a run. */
public final class Clusters {
  /**
   * Indices whose names on their cluster start with {@code prefix}. Existing ones are not {@code
   * built} by us.
   *
   * @param setByServer settings that loading has found the server to add
   */
  record Indices(
      String prefix,
      Supplier<List<IndexLayout>> layouts,
      List<LoadedData> built,
      Map<String, String> setByServer) {}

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

  /** {@code sources} has those that the cluster copies, by name. The others are loaded. */
  static Indices sharedIndices(
      Cluster cluster,
      List<IndexPlan> plans,
      Map<String, CopySource> sources,
      boolean caches,
      int copy,
      Resources resources) {
    Supplier<Indices> maker = () -> newIndices(cluster, plans, sources, caches, resources);
    return resources.shared(Indices.class, maker, cluster, plans, sources, caches, copy);
  }

  private static Indices newIndices(
      Cluster cluster,
      List<IndexPlan> plans,
      Map<String, CopySource> sources,
      boolean caches,
      Resources resources) {
    String prefix = newPrefix(cluster, resources);
    ClusterUndoLog changes = cluster.client().changes();
    Runnable remove = () -> plans.forEach(plan -> changes.deleteIndex(prefix + plan.name()));
    Map<String, String> setByServer = new TreeMap<>();
    List<Supplier<IndexLayout>> builds = new ArrayList<>();
    for (IndexPlan plan : plans) {
      String index = prefix + plan.name();
      Runnable create =
          () ->
              setByServer.putAll(
                  new IndexCreator(cluster.client(), plan, prefix)
                      .create(caches, cluster instanceof ExistingCluster));
      CopySource source = sources.get(plan.name());
      builds.add(
          source != null
              ? source.planCopy(cluster, plan, index, create)
              : () -> {
                prepareToLoad(cluster, plan, prefix, resources);
                create.run();
                return new ClusterLoader(cluster.client(), plan, index).load();
              });
    }
    LoadedData data =
        LoadedData.of(() -> builds.stream().map(Supplier::get).toList(), remove, resources);
    List<LoadedData> built =
        Stream.concat(Stream.of(data), sources.values().stream().map(CopySource::held)).toList();
    return new Indices(prefix, data::layouts, built, setByServer);
  }

  /** One that no other index of this run has. */
  static String newPrefix(Cluster cluster, Resources resources) {
    return newPrefix(cluster, "layout", resources);
  }

  static String newPrefix(Cluster cluster, String kind, Resources resources) {
    int number =
        resources
            .shared(AtomicInteger.class, AtomicInteger::new, Indices.class, kind)
            .incrementAndGet();
    return cluster.indexPrefix() + kind + number + "-";
  }

  public static Dedicated dedicated(ServerSpec spec, List<IndexPlan> plans, Resources resources) {
    return resources.shared(
        Dedicated.class,
        () -> {
          LocalCluster cluster = start(spec, resources);
          List<IndexLayout> layouts = new ArrayList<>();
          for (IndexPlan plan : plans) {
            prepareToLoad(cluster, plan, "", resources);
            layouts.add(ClusterLoader.load(cluster, plan, "", false));
          }
          return new Dedicated(cluster, layouts);
        },
        spec,
        plans);
  }

  private static Cluster reach(ClusterSpec.Existing spec, Resources resources) {
    resources.progress().step("Connecting to " + spec.name());
    ExistingCluster cluster = ExistingCluster.reach(spec);
    cluster.client().changes().announceTo(resources.progress()::remark);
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
    // From 8.19 no merge starts on a disk that is 95% full. Other servers refuse the setting.
    byte[] wholeDisk =
        "{\"persistent\":{\"indices.merge.disk.watermark.high\":\"100%\"}}".getBytes(UTF_8);
    ClusterClient.Reply unused = cluster.client().attempt("PUT", "/_cluster/settings", wholeDisk);
    return cluster;
  }

  private static void prepareToLoad(
      Cluster cluster, IndexPlan plan, String prefix, Resources resources) {
    long bytes = FreeDisk.indexBytes(plan, plan.data().documents());
    ClusterDisk.require(cluster, plan, bytes, resources);
    String place =
        cluster instanceof ExistingCluster
            ? cluster.address() + " as " + prefix + "*"
            : cluster.name();
    resources.progress().step(plan.loadingInto(place));
  }
}
