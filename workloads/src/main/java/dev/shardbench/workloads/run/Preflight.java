package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.Document;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.answers.UnmappedFields;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.Mistakes;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Target;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.target.ClusterIndices;
import dev.shardbench.workloads.target.LoadedVariant;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.elasticsearch.ExistingIndex;
import dev.shardbench.workloads.worker.LoadJob;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds, before anything is started or loaded, the mistakes that need the data's mappings. */
final class Preflight {
  private Preflight() {}

  /**
   * A request that names an unmapped field matches nothing, and so measures nothing. Where a server
   * may add fields of its own, this is left to {@link #checkLoadedFields}.
   */
  static void checkFields(Experiment experiment, Material material) {
    Mistakes mistakes = new Mistakes();
    for (Variant variant : experiment.variants()) {
      if (!mayGainFields(experiment, variant, material)) {
        unmapped(experiment, variant, material, material.mappingsOf(variant), each -> true)
            .forEach(mistakes::add);
      }
    }
    mistakes.report();
  }

  /** Asks the server for its fields, if the mapping lacks one that a request names. */
  static void checkLoadedFields(Experiment experiment, LoadedVariant loaded, Material material) {
    Variant variant = loaded.variant();
    ClusterIndices indices = loaded.indices();
    if (indices != null
        && !unmapped(experiment, variant, material, material.mappingsOf(variant), each -> true)
            .isEmpty()) {
      Map<String, JsonNode> mappings = new HashMap<>();
      for (IndexLayout index : loaded.layouts()) {
        mappings.put(
            index.index(),
            new ExistingIndex(
                    indices.cluster().client(),
                    indices.prefix() + index.index(),
                    experiment.timeoutOf(variant))
                .mapping());
      }
      Mistakes mistakes = new Mistakes();
      unmapped(experiment, variant, material, mappings, each -> true).forEach(mistakes::add);
      mistakes.report();
    }
  }

  /** A search that filters, sorts or aggregates on a projected name would give a wrong answer. */
  static void checkProjectedNames(Experiment experiment, Material material) {
    Mistakes mistakes = new Mistakes();
    for (Variant variant : experiment.variants()) {
      unmapped(
              experiment,
              variant,
              material,
              material.mappingsOf(variant),
              UnmappedFields.Unmapped::projected)
          .forEach(mistakes::add);
    }
    mistakes.report();
  }

  /** Through copy_to, a pipeline, or the templates of a cluster that is not ours. */
  private static boolean mayGainFields(Experiment experiment, Variant variant, Material material) {
    return !experiment.data().isEmpty()
        && variant.target() instanceof Target.OnServer server
        && (server.cluster() instanceof ClusterSpec.Existing
            || variant.layout().settings().keySet().stream()
                .anyMatch(key -> key.endsWith("_pipeline"))
            || material.mappingsOf(variant).values().stream()
                .anyMatch(mapping -> mapping.findValue("copy_to") != null));
  }

  private static List<ExperimentException> unmapped(
      Experiment experiment,
      Variant variant,
      Material material,
      Map<String, JsonNode> mappings,
      Predicate<UnmappedFields.Unmapped> wanted) {
    List<ExperimentException> mistakes = new ArrayList<>();
    for (Request request : experiment.requestsOf(variant)) {
      if (material.call(request, variant, 0) instanceof Call.Search search) {
        UnmappedFields.in(search.body(), search.indices(), mappings).stream()
            .filter(wanted)
            .forEach(each -> mistakes.add(mistake(request, each.message())));
      }
    }
    return mistakes;
  }

  /** Refuses a routing field that no document has, and whatever the engine cannot run. */
  static void checkSupport(Experiment experiment, Material material) {
    Mistakes mistakes = new Mistakes();
    experiment
        .variants()
        .forEach(each -> mistakes.attempt(() -> check(experiment, each, material)));
    mistakes.attempt(() -> checkSharedSettings(experiment));
    mistakes.report();
  }

  /** Each login has a client of its own, which would not know of the other's changes. */
  private static void checkSharedSettings(Experiment experiment) {
    Map<URI, Set<ClusterSpec>> specs = new HashMap<>();
    Set<URI> changed = new HashSet<>();
    for (Variant variant : experiment.variants()) {
      if (variant.target() instanceof Target.OnServer server
          && server.cluster() instanceof ClusterSpec.Existing existing) {
        Set<ClusterSpec> here =
            specs.computeIfAbsent(existing.address(), unused -> new HashSet<>());
        here.add(existing);
        if (!server.clusterSettings().isEmpty()) {
          changed.add(existing.address());
        }
        if (here.size() > 1 && changed.contains(existing.address())) {
          throw new ExperimentException(
              variant.place()
                  + ": with 'cluster_settings', the variants at "
                  + existing.address()
                  + " need the same login");
        }
      }
    }
  }

  private static void check(Experiment experiment, Variant variant, Material material) {
    List<IndexPlan> plans = experiment.plansOf(variant, material.dataOf(variant));
    try {
      for (IndexPlan plan : plans) {
        Function<Document, @Nullable String> unused = plan.router();
      }
      if (variant.target() instanceof Target.InEngine target) {
        List<IndexDefinition> definitions = plans.stream().map(LoadJob::definition).toList();
        try (Engine engine = Engine.empty(definitions, target.options().settings())) {
          for (Request request : experiment.requestsOf(variant)) {
            tryOut(engine, target, request, material.call(request, variant, 0));
          }
        }
      }
    } catch (DataException | InvalidInputException | IOException e) {
      throw new ExperimentException(
          variant.place() + ": variant '" + variant.name() + "': " + e.getMessage());
    }
  }

  private static void tryOut(Engine empty, Target.InEngine target, Request request, Call call)
      throws IOException {
    try {
      if (call instanceof Call.Search search) {
        empty.search(search.indices(), null, search.bodyBytes());
      } else if (call instanceof Call.Select select) {
        Selector.check(select.queryBytes(), target.sources().keySet(), target.models());
      }
    } catch (LimitExceededException mayBeExpected) {
      // The run meets it again, and the experiment's expectations say what it means.
    } catch (InvalidInputException e) {
      throw mistake(request, "the engine cannot run it: " + e.getMessage());
    }
  }

  /** Settings that are valid, but seldom do what their author expects. */
  static List<String> advice(Experiment experiment) {
    return experiment.variants().stream()
        .filter(
            variant -> {
              Map<String, JsonNode> settings = variant.layout().settings();
              return settings.getOrDefault("routing_partition_size", NullNode.instance).asInt() > 1
                  && !settings.containsKey("number_of_routing_shards");
            })
        .map(
            variant ->
                variant.name()
                    + " sets routing_partition_size, which hardly ever spreads a key to a second"
                    + " shard unless number_of_routing_shards equals the number of shards.")
        .toList();
  }

  private static ExperimentException mistake(Request request, String cause) {
    return new ExperimentException(
        request.place() + ": request '" + request.name() + "': " + cause);
  }
}
