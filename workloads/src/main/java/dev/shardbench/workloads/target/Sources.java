package dev.shardbench.workloads.target;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.SourceSpec;
import dev.shardbench.workloads.experiment.Target;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.worker.CrossSource;
import dev.shardbench.workloads.worker.Subject;
import dev.shardbench.workloads.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The sources of one variant's cross-source queries, started and loaded. */
final class Sources {
  private final List<SourceAddress> addresses = new ArrayList<>();
  private final List<CrossSource.Embedded> embedded = new ArrayList<>();
  private final List<IndexLayout> layouts = new ArrayList<>();
  private final Map<String, String> conditions = new LinkedHashMap<>();
  private final Stores stores;
  private final Worker worker;
  private final ForkedEndpoint endpoint;

  Sources(
      Stores stores,
      Worker worker,
      Map<String, Dataset> data,
      Experiment experiment,
      Variant variant,
      Target.InEngine target) {
    this.stores = stores;
    this.worker = worker;
    conditions.put("strategy", target.strategy().toString());
    Duration timeout = experiment.timeoutOf(variant);
    target
        .sources()
        .forEach(
            (name, spec) -> {
              Map<String, Dataset> tables = new LinkedHashMap<>();
              spec.data().forEach(table -> tables.put(table, requireNonNull(data.get(table))));
              String system =
                  provide(name, spec, tables, keys(experiment, variant, target, name), timeout);
              String delay =
                  spec.delay().isZero()
                      ? ""
                      : ", " + spec.delay().toNanos() / 1e6 + " ms added to each call";
              conditions.put("source " + name, system + delay);
            });
    boolean servers = addresses.stream().anyMatch(each -> each.kind() != SourceAddress.Kind.DUCKDB);
    Subject subject = new CrossSource(addresses, embedded, target.models(), target.strategy());
    endpoint = new ForkedEndpoint(worker, subject, null, servers, List.of());
  }

  /** The passwords, as the environment of a worker. */
  static Map<String, String> secrets(Target.InEngine target) {
    Map<String, String> secrets = new HashMap<>();
    target
        .sources()
        .forEach(
            (name, spec) -> {
              secrets.putAll(secrets(name, spec.login()));
            });
    return secrets;
  }

  static Map<String, String> secrets(String source, Login login) {
    return login.secret() == null
        ? Map.of()
        : Map.of(CrossSource.passwordVariable(source), login.secret());
  }

  ForkedEndpoint endpoint() {
    return endpoint;
  }

  List<IndexLayout> layouts() {
    return layouts;
  }

  Map<String, String> conditions() {
    return conditions;
  }

  /** Returns what the source is, in the report's words. */
  private String provide(
      String name,
      SourceSpec spec,
      Map<String, Dataset> tables,
      Map<String, List<String>> keys,
      Duration timeout) {
    Consumer<SourceAddress> use =
        at -> addresses.add(at.withDelay(spec.delay()).withTimeout(timeout));
    if (spec.url() != null) {
      SourceAddress.Kind kind = SourceAddress.Kind.valueOf(spec.kind().name());
      use.accept(SourceAddress.of(name, kind, spec.url()).withLogin(spec.login()));
      return "an existing " + spec.kind().name().toLowerCase(Locale.ROOT);
    }
    List<IndexPlan> plans = IndexPlan.of(Layout.DEFAULT, tables);
    switch (spec.kind()) {
      case ENGINE -> {
        embedded.add(
            new CrossSource.Embedded(
                name, noted(stores.inEngine(plans, worker)), spec.delay().toNanos()));
        return "Shardbench engine";
      }
      case ELASTICSEARCH -> {
        LocalCluster cluster = noted(stores.onOwnCluster(plans, spec.image()));
        use.accept(
            SourceAddress.of(name, SourceAddress.Kind.ELASTICSEARCH, cluster.address().toString()));
        return cluster.name();
      }
      default -> {
        Database database = noted(stores.inDatabase(spec.kind(), spec.image(), tables, keys));
        use.accept(database.address(name));
        return database.version();
      }
    }
  }

  private <T> T noted(Stores.Loaded<T> loaded) {
    layouts.addAll(loaded.layouts());
    return loaded.at();
  }

  /** For each of a source's tables, the columns that the variant's queries look rows up by. */
  private static Map<String, List<String>> keys(
      Experiment experiment, Variant variant, Target.InEngine target, String source) {
    return experiment
        .callsOf(variant)
        .filter(Call.Select.class::isInstance)
        .map(call -> ((Call.Select) call).queryBytes())
        .flatMap(
            query -> Selector.check(query, target.sources().keySet(), target.models()).stream())
        .filter(lookUp -> lookUp.sync().equals(source))
        .distinct()
        .collect(
            Collectors.groupingBy(
                Selector.LookUp::dataPath,
                Collectors.mapping(Selector.LookUp::column, Collectors.toList())));
  }
}
