package dev.shardbench.workloads.target;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.database.ClickHouseServer;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.database.DuckDbFile;
import dev.shardbench.workloads.database.PostgresServer;
import dev.shardbench.workloads.experiment.SourceSpec;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.elasticsearch.ClusterLoader;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.LoadJob;
import dev.shardbench.workloads.worker.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The servers, workers and loaded data of a workbench. Each is made when it is first asked for. */
final class Stores implements AutoCloseable {
  /** Data that lies {@code at} some place. */
  record Loaded<T>(T at, List<IndexLayout> layouts) {}

  /** Each build loads its own indices, since loading is part of what it does. */
  private record EngineKey(List<IndexPlan> plans, String classPath) {}

  private record WorkerKey(@Nullable Path build, long heapBytes, Map<String, String> secrets) {}

  private record ClusterKey(List<IndexPlan> plans, Cluster cluster, boolean caches) {}

  private record SourceKey(List<IndexPlan> plans, @Nullable String image) {}

  private record DatabaseKey(
      SourceSpec.Kind kind,
      @Nullable String image,
      Map<String, Dataset> tables,
      Map<String, List<String>> keys) {}

  private final Scratch scratch;
  private final Progress progress;
  private final Map<WorkerKey, Worker> workers = new HashMap<>();
  private final Map<ClusterSpec, Cluster> sharedClusters = new HashMap<>();
  private final List<LocalCluster> clusters = new ArrayList<>();
  private final List<Database> databases = new ArrayList<>();
  private final Map<EngineKey, Loaded<Path>> inEngine = new HashMap<>();
  private final Map<ClusterKey, Loaded<String>> onCluster = new HashMap<>();
  private final Map<SourceKey, Loaded<LocalCluster>> onOwnCluster = new HashMap<>();
  private final Map<DatabaseKey, Loaded<Database>> inDatabase = new HashMap<>();

  Stores(Scratch scratch, Progress progress) {
    this.scratch = scratch;
    this.progress = progress;
  }

  Worker worker(Variant variant, long heapBytes, Map<String, String> secrets) {
    return workers.computeIfAbsent(
        new WorkerKey(variant.build(), heapBytes, secrets),
        key -> new Worker(scratch, key.build(), heapBytes, secrets));
  }

  Cluster cluster(ClusterSpec spec) {
    return sharedClusters.computeIfAbsent(
        spec,
        key -> spec instanceof ServerSpec ours ? start(ours) : reach((ClusterSpec.Existing) spec));
  }

  /** Gives the folder of the indices. */
  Loaded<Path> inEngine(List<IndexPlan> plans, Worker worker) {
    return inEngine.computeIfAbsent(
        new EngineKey(plans, worker.classPath()),
        key -> {
          Path folder = scratch.newFolder("indices");
          try {
            return new Loaded<>(
                folder, load(plans, "the engine", plan -> worker.run(new LoadJob(folder, plan))));
          } catch (CallException e) {
            throw new ServerException(String.valueOf(e.getMessage()), e);
          }
        });
  }

  /** Gives the prefix of the indices' names. */
  Loaded<String> onCluster(List<IndexPlan> plans, Cluster cluster, boolean caches) {
    String prefix = cluster.indexPrefix() + "layout" + (onCluster.size() + 1) + "-";
    return onCluster.computeIfAbsent(
        new ClusterKey(plans, cluster, caches),
        key -> new Loaded<>(prefix, load(plans, cluster, prefix, caches)));
  }

  /** Gives a cluster that holds nothing else, so that the indices keep their names. */
  Loaded<LocalCluster> onOwnCluster(List<IndexPlan> plans, @Nullable String image) {
    return onOwnCluster.computeIfAbsent(
        new SourceKey(plans, image),
        key -> {
          LocalCluster cluster =
              start(
                  image == null
                      ? ServerSpec.DEFAULT
                      : ServerSpec.DEFAULT.withLaunch(new ServerSpec.Containers(image, null)));
          return new Loaded<>(cluster, load(plans, cluster, "", false));
        });
  }

  /** {@code keys} are, for each table, the columns that its rows are looked up by. */
  Loaded<Database> inDatabase(
      SourceSpec.Kind kind,
      @Nullable String image,
      Map<String, Dataset> tables,
      Map<String, List<String>> keys) {
    return inDatabase.computeIfAbsent(
        new DatabaseKey(kind, image, tables, keys),
        key -> {
          Database database =
              switch (kind) {
                case POSTGRESQL ->
                    image == null ? PostgresServer.start() : PostgresServer.startContainer(image);
                case CLICKHOUSE ->
                    image == null
                        ? ClickHouseServer.start()
                        : ClickHouseServer.startContainer(image);
                default -> new DuckDbFile(scratch.newFolder("duckdb").resolve("tables.duckdb"));
              };
          databases.add(database);
          List<IndexLayout> layouts = new ArrayList<>();
          tables.forEach(
              (table, data) -> {
                progress.step("Loading " + table + " into " + kind.name().toLowerCase(Locale.ROOT));
                long start = System.nanoTime();
                Database.Loaded loaded =
                    database.load(table, data, keys.getOrDefault(table, List.of()));
                double seconds = (System.nanoTime() - start) / 1e9;
                ShardLayout whole = new ShardLayout(loaded.rows(), 0, 0);
                layouts.add(new IndexLayout(table, seconds, loaded.bytes(), List.of(whole)));
              });
          return new Loaded<>(database, layouts);
        });
  }

  List<Leftover> leftovers() {
    return sharedClusters.values().stream()
        .filter(ExistingCluster.class::isInstance)
        .flatMap(cluster -> ((ExistingCluster) cluster).leftovers().stream())
        .toList();
  }

  Optional<String> lostServer() {
    return clusters.stream().flatMap(cluster -> cluster.lostNode().stream()).findFirst();
  }

  private Cluster reach(ClusterSpec.Existing spec) {
    progress.step("Connecting to " + spec.name());
    return ExistingCluster.reach(spec);
  }

  private LocalCluster start(ServerSpec spec) {
    progress.step("Starting " + spec.name());
    LocalCluster cluster = LocalCluster.start(spec);
    clusters.add(cluster);
    return cluster;
  }

  private List<IndexLayout> load(
      List<IndexPlan> plans, Cluster cluster, String prefix, boolean caches) {
    return load(
        plans,
        cluster instanceof ExistingCluster
            ? cluster.address() + " as " + prefix + "*"
            : cluster.name(),
        plan -> ClusterLoader.load(cluster.client(), plan, prefix, caches));
  }

  private List<IndexLayout> load(
      List<IndexPlan> plans, String target, Function<IndexPlan, IndexLayout> loader) {
    List<IndexLayout> layouts = new ArrayList<>();
    for (IndexPlan plan : plans) {
      progress.step(
          String.format(
              Locale.ROOT,
              "Loading %s into %s: %,d documents",
              plan.name(),
              target,
              plan.data().documents()));
      layouts.add(loader.apply(plan));
    }
    return layouts;
  }

  @Override
  public void close() {
    sharedClusters.values().stream()
        .filter(ExistingCluster.class::isInstance)
        .forEach(Cluster::close);
    databases.forEach(Database::close);
    clusters.forEach(LocalCluster::close);
  }
}
