package dev.shardbench.workloads.targets.federated;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.database.ClickHouseServer;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.database.PostgresServer;
import dev.shardbench.workloads.http.HttpsProxy;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Subject;
import dev.shardbench.workloads.targets.duckdb.LoadedTables;
import dev.shardbench.workloads.targets.elasticsearch.Clusters;
import dev.shardbench.workloads.targets.engine.EngineTarget;
import dev.shardbench.workloads.worker.Worker;
import dev.shardbench.workloads.worker.WorkerDriver;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Starts and loads the sources of one variant's cross-source queries. */
final class SourceLoader {
  private final FederatedTarget target;
  private final DeploymentPlan plan;
  private final Resources resources;
  private final List<SourceAddress> addresses = new ArrayList<>();
  private final List<SelectSubject.Embedded> embedded = new ArrayList<>();
  private final List<IndexLayout> layouts = new ArrayList<>();
  private final List<LoadedData> built = new ArrayList<>();

  SourceLoader(FederatedTarget target, DeploymentPlan plan, Resources resources) {
    this.target = target;
    this.plan = plan;
    this.resources = resources;
  }

  Deployment deploy() {
    Map<String, String> conditions =
        new LinkedHashMap<>(Map.of("strategy", target.strategy().toString()));
    Map<String, Login> logins = new HashMap<>();
    for (Map.Entry<String, SourceSpec> source : target.sources().entrySet()) {
      SourceSpec spec = source.getValue();
      double millis = spec.delay().toNanos() / 1e6;
      String delay = spec.delay().isZero() ? "" : ", " + millis + " ms added to each call";
      conditions.put("source " + source.getKey(), provide(source.getKey(), spec) + delay);
      logins.put(source.getKey(), spec.login());
    }
    long heap = target.engine().heapBytes();
    conditions.put("heap", Deployment.Description.size(heap));
    Worker worker = Worker.of(resources, plan.build(), heap, logins);
    Subject subject = new SelectSubject(addresses, embedded, target.models(), target.strategy());
    boolean usesServer = addresses.stream().anyMatch(at -> at.kind() != SourceAddress.Kind.DUCKDB);
    List<String> locations = addresses.stream().map(SourceAddress::location).toList();
    List<Path> folders = embedded.stream().map(SelectSubject.Embedded::folder).toList();
    return new Deployment.Embedded(
        new Deployment.Description(EngineTarget.SYSTEM, conditions, layouts),
        new WorkerDriver(worker, subject, usesServer),
        LoadedData.fixed(resources, locations, folders),
        built);
  }

  /** Returns what the source is, in the report's words. */
  private String provide(String name, SourceSpec spec) {
    Consumer<SourceAddress> use =
        at -> addresses.add(at.withDelay(spec.delay()).withTimeout(plan.timeout()));
    if (spec.url() != null) {
      SourceAddress.Kind kind = SourceAddress.Kind.valueOf(spec.kind().name());
      use.accept(SourceAddress.of(name, kind, spec.url()).withLogin(spec.login()));
      Optional<HttpsProxy> proxy =
          spec.url().startsWith("https:")
              ? HttpsProxy.of(URI.create(spec.url()), System.getenv())
              : Optional.empty();
      String route = proxy.map(each -> ", through the proxy " + each).orElse("");
      return "an existing " + spec.kind().word() + route;
    }
    Map<String, Dataset> tables = new LinkedHashMap<>();
    spec.data().forEach(table -> tables.put(table, requireNonNull(plan.data().get(table))));
    String image = spec.image();
    switch (spec.kind()) {
      case ENGINE -> {
        List<IndexPlan> plans = IndexPlan.of(Layout.DEFAULT, tables, plan.options());
        EngineTarget.Indices indices = target.engine().indices(plans, plan, resources);
        indices.data().load();
        built.add(indices.data());
        layouts.addAll(indices.data().layouts());
        embedded.add(new SelectSubject.Embedded(name, indices.folder(), spec.delay().toNanos()));
        return EngineTarget.SYSTEM;
      }
      case ELASTICSEARCH -> {
        ServerSpec server =
            image == null
                ? ServerSpec.DEFAULT
                : ServerSpec.DEFAULT.withLaunch(new ServerSpec.Containers(image, null));
        List<IndexPlan> plans = IndexPlan.of(Layout.DEFAULT, tables, plan.options());
        Clusters.Dedicated own = Clusters.dedicated(server, plans, resources);
        layouts.addAll(own.layouts());
        String url = own.cluster().address().toString();
        use.accept(SourceAddress.of(name, SourceAddress.Kind.ELASTICSEARCH, url));
        return own.cluster().name();
      }
      default -> {
        Supplier<Database> starter = () -> start(spec.kind(), image);
        LoadedTables loaded =
            spec.kind() == SourceSpec.Kind.DUCKDB
                ? LoadedTables.inDuckDb(tables, keys(name), List.of(), resources)
                : LoadedTables.in(
                    spec.kind().word(), image, starter, tables, keys(name), resources);
        layouts.addAll(loaded.layouts());
        use.accept(loaded.database().address(name));
        return loaded.database().version();
      }
    }
  }

  private static Database start(SourceSpec.Kind kind, @Nullable String image) {
    if (kind == SourceSpec.Kind.POSTGRESQL) {
      return image == null ? PostgresServer.start() : PostgresServer.startContainer(image);
    }
    return image == null ? ClickHouseServer.start() : ClickHouseServer.startContainer(image);
  }

  /** For each of a source's tables, the columns that the variant's queries look rows up by. */
  private Map<String, List<String>> keys(String source) {
    return plan.calls()
        .all()
        .flatMap(call -> target.lookUps(call).stream())
        .filter(lookUp -> lookUp.sync().equals(source))
        .distinct()
        .collect(
            Collectors.groupingBy(
                Selector.LookUp::dataPath,
                Collectors.mapping(Selector.LookUp::column, Collectors.toList())));
  }
}
