package dev.shardbench.workloads.target;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.database.DuckDbFile;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.SourceSpec;
import dev.shardbench.workloads.experiment.Target;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.worker.Subject;
import dev.shardbench.workloads.worker.Worker;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Provisions and loads the variants of one experiment file. What is equal between variants, or
 * between the points of a sweep, is made once. Closing it stops every server and removes every
 * file.
 */
public final class Workbench implements AutoCloseable {
  private static final String ENGINE = "Shardbench engine";
  private static final String COORDINATOR_NOTE =
      "The join is run by Shardbench's coordinator over the cluster, not by Siren's plugin.";

  private final long seed;
  private final Instant started;
  private final Progress progress;
  private final Scratch scratch = Scratch.create("run");
  private final Stores stores;
  private final Map<DataSpec, Dataset> datasets = new HashMap<>();

  public Workbench(long seed, Instant started, Progress progress) {
    this.seed = seed;
    this.started = started;
    this.progress = progress;
    this.stores = new Stores(scratch, progress);
  }

  /** The instant that {@code now} stands for. */
  public Instant now(Experiment experiment) {
    return Objects.requireNonNullElse(experiment.now(), started.truncatedTo(ChronoUnit.MILLIS));
  }

  /** The data as this variant holds it, by index. */
  public Map<String, Dataset> dataOf(Experiment experiment, Variant variant) {
    Map<String, DataEntry> entries = new LinkedHashMap<>(experiment.data());
    entries.putAll(variant.ownData().entries());
    Map<String, Dataset> data = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) -> data.put(name, variant.ownData().remap(name, produce(name, entry))));
    return data;
  }

  public Dataset produce(String name, DataEntry entry) {
    return datasets.computeIfAbsent(
        entry.spec(),
        spec -> {
          progress.step("Producing " + name);
          try {
            return Dataset.prepare(spec, seed, scratch.newFolder("data"));
          } catch (DataException e) {
            throw new ExperimentException(entry.place() + ": " + e.getMessage());
          }
        });
  }

  /**
   * What this variant reads as it finds it: nothing, unless the experiment has no data. Any cluster
   * at a URL is reached now, so that a wrong login shows before anything is loaded.
   */
  public ExistingIndices existingIndices(Experiment experiment, Variant variant) {
    if (variant.target() instanceof Target.OnServer server
        && server.cluster() instanceof ClusterSpec.Existing spec) {
      return ExistingIndices.of(
          stores.cluster(spec),
          experiment.data().isEmpty() ? experiment.indexExpressionsOf(variant) : List.of(),
          experiment.timeoutOf(variant));
    }
    return new ExistingIndices(Map.of());
  }

  public LoadedVariant load(Experiment experiment, Variant variant) {
    Map<String, Dataset> data = dataOf(experiment, variant);
    if (variant.target() instanceof Target.InEngine engine) {
      return inEngine(experiment, variant, engine, data);
    }
    if (variant.target() instanceof Target.OnServer server) {
      return onServer(experiment, variant, server, data);
    }
    return inSql(variant, (Target.InSql) variant.target(), data);
  }

  private LoadedVariant inEngine(
      Experiment experiment, Variant variant, Target.InEngine target, Map<String, Dataset> data) {
    Worker worker = stores.worker(variant, target.heapBytes(), Sources.secrets(target));
    Map<String, String> conditions = new LinkedHashMap<>();
    List<IndexLayout> layouts = new ArrayList<>();
    Map<Class<?>, Endpoint> endpoints = new HashMap<>();
    if (experiment.callsOf(variant).anyMatch(Call.Search.class::isInstance)) {
      Stores.Loaded<Path> loaded = stores.inEngine(experiment.plansOf(variant, data), worker);
      Subject subject =
          new Subject.Indices(
              loaded.at(), target.options(), experiment.caches(), now(experiment).toEpochMilli());
      endpoints.put(Call.Search.class, new ForkedEndpoint(worker, subject, null, false, List.of()));
      layouts.addAll(loaded.layouts());
      conditions.putAll(Conditions.of(variant.layout()));
      conditions.putAll(Conditions.of(target.options()));
    }
    if (experiment.callsOf(variant).anyMatch(Call.Select.class::isInstance)) {
      Sources sources = new Sources(stores, worker, data, experiment, variant, target);
      endpoints.put(Call.Select.class, sources.endpoint());
      layouts.addAll(sources.layouts());
      conditions.putAll(sources.conditions());
    }
    conditions.put("heap", Conditions.size(target.heapBytes()));
    conditions.put("clients", "1");
    return new LoadedVariant(
        variant,
        ENGINE,
        conditions,
        layouts,
        null,
        call -> requireNonNull(endpoints.get(call.getClass())));
  }

  private LoadedVariant onServer(
      Experiment experiment, Variant variant, Target.OnServer target, Map<String, Dataset> data) {
    Cluster cluster = stores.cluster(target.cluster());
    boolean existing = data.isEmpty();
    Stores.Loaded<String> loaded =
        existing
            ? new Stores.Loaded<>("", existingIndices(experiment, variant).layouts())
            : stores.onCluster(experiment.plansOf(variant, data), cluster, experiment.caches());
    boolean cachesStayOn = existing && !experiment.caches();
    ClusterIndices indices =
        new ClusterIndices(
            cluster,
            loaded.at(),
            target.clusterSettings(),
            cachesStayOn ? Map.of("request_cache", "false") : Map.of());
    // A setting that the server does not know is a mistake in the file, not a failed request.
    indices.applySettings();
    cluster.client().useSettings(Map.of());
    Map<String, String> routedBy = new HashMap<>();
    variant.layout().routeBy().forEach((index, field) -> routedBy.put(loaded.at() + index, field));
    Login login = cluster.client().login();
    SourceAddress address =
        SourceAddress.of(
                cluster.name(), SourceAddress.Kind.ELASTICSEARCH, cluster.address().toString())
            .withLogin(login);
    Worker worker =
        stores.worker(variant, Target.DEFAULT_HEAP_BYTES, Sources.secrets(address.name(), login));
    Map<String, String> conditions =
        existing ? new LinkedHashMap<>() : Conditions.of(variant.layout());
    if (cachesStayOn) {
      conditions.put("caches", ExistingIndices.CACHES);
    }
    conditions.putAll(cluster.conditions());
    conditions.putAll(Conditions.of(target));
    if (experiment.load() == null) {
      conditions.put("clients", "1");
    }
    return new LoadedVariant(
        variant,
        cluster.name(),
        conditions,
        loaded.layouts(),
        indices,
        call -> {
          if (!Coordinator.holdsJoin(((Call.Search) call).body())) {
            return new HttpEndpoint(indices);
          }
          SourceAddress patient = address.withTimeout(Duration.ofMillis(call.timeoutMillis()));
          Subject joins = new Subject.ClusterJoins(patient, routedBy, target.flatBudget());
          return new ForkedEndpoint(worker, joins, indices, true, List.of(COORDINATOR_NOTE));
        });
  }

  private LoadedVariant inSql(Variant variant, Target.InSql target, Map<String, Dataset> data) {
    Stores.Loaded<Database> loaded =
        stores.inDatabase(SourceSpec.Kind.DUCKDB, null, data, Map.of());
    Subject subject = new Subject.Sql(((DuckDbFile) loaded.at()).file(), target.threads());
    Worker worker = stores.worker(variant, Target.DEFAULT_HEAP_BYTES, Map.of());
    return new LoadedVariant(
        variant,
        loaded.at().version(),
        Map.of("threads", Integer.toString(target.threads())),
        loaded.layouts(),
        null,
        call -> new ForkedEndpoint(worker, subject, null, false, List.of()));
  }

  /** What could not be removed from other people's clusters. It is complete once this is closed. */
  public List<Leftover> leftovers() {
    return stores.leftovers();
  }

  /** A folder for files that go when this is closed, at the latest. */
  public Path newFolder(String purpose) {
    return scratch.newFolder(purpose);
  }

  /** Says how a node ended, if one has. */
  public Optional<String> lostServer() {
    return stores.lostServer();
  }

  @Override
  public void close() {
    try (scratch) {
      stores.close();
    }
  }
}
