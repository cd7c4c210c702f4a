package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.workloads.answers.UnmappedFields;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.Mistakes;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds, as early as it can, the mistakes that need the data's mappings. */
record Preflight(Experiment experiment, RequestResolver resolver) {
  private static final double MAX_WRITES_IN_A_BLOCK = 10_000_000;

  /**
   * A request that names an unmapped field matches nothing, and so measures nothing. Where a server
   * may add fields of its own, this is left to {@link #checkLoadedFields}.
   */
  void checkFields() {
    report(
        experiment.variants().stream()
            .filter(variant -> !variant.target().mayAddFields(resolver.planOf(variant)))
            .flatMap(variant -> unmapped(variant, resolver.mappingsOf(variant), any -> true)));
  }

  /** Asks the server for its fields, if the mapping lacks one that a request names. */
  void checkLoadedFields(Variant variant, Deployment deployment) {
    if (unmapped(variant, resolver.mappingsOf(variant), any -> true).findAny().isPresent()) {
      report(unmapped(variant, deployment.loadedMappings(), any -> true));
    }
  }

  /** A search that filters, sorts or aggregates on a projected name would give a wrong answer. */
  void checkProjectedNames() {
    report(
        experiment.variants().stream()
            .flatMap(
                variant ->
                    unmapped(
                        variant,
                        resolver.mappingsOf(variant),
                        UnmappedFields.Unmapped::projected)));
  }

  private Stream<String> unmapped(
      Variant variant, Map<String, JsonNode> mappings, Predicate<UnmappedFields.Unmapped> wanted) {
    return experiment.requestsOf(variant).stream()
        .flatMap(
            request ->
                unmapped(request, variant, mappings)
                    .filter(
                        each ->
                            wanted.test(each)
                                && (each.projected() || !request.rules().mayBeEmpty()))
                    .map(each -> place(request) + ": " + each.message()));
  }

  private Stream<UnmappedFields.Unmapped> unmapped(
      Request request, Variant variant, Map<String, JsonNode> mappings) {
    Call call = resolver.call(request, variant, 0);
    return call.operation().searches(call).stream()
        .flatMap(search -> UnmappedFields.in(search.body(), search.indices(), mappings).stream());
  }

  /** A request that may find nothing may name an unmapped field too, as real traffic does. */
  List<String> notes() {
    return experiment.variants().stream()
        .flatMap(
            variant ->
                experiment.requestsOf(variant).stream()
                    .filter(request -> request.rules().mayBeEmpty())
                    .flatMap(
                        request ->
                            unmapped(request, variant, resolver.mappingsOf(variant))
                                .map(each -> "In " + request.name() + ", " + each.message() + ".")))
        .distinct()
        .toList();
  }

  private static void report(Stream<String> mistakes) {
    String message = mistakes.distinct().collect(Collectors.joining("\n"));
    if (!message.isEmpty()) {
      throw new ExperimentException(message);
    }
  }

  /** Refuses a routing field that no document has, and whatever a target cannot load or run. */
  void checkSupport() {
    Mistakes mistakes = new Mistakes();
    for (Variant variant : experiment.variants()) {
      DeploymentPlan plan = resolver.planOf(variant);
      mistakes.attempt(
          () -> {
            naming(
                variant.place() + ": variant '" + variant.name() + "'",
                () -> variant.target().check(plan));
            for (Request request : experiment.requestsOf(variant)) {
              Call call = resolver.call(request, variant, 0);
              mistakes.attempt(
                  () ->
                      naming(
                          place(request),
                          () -> request.workload().check(variant.target(), plan, call)));
            }
          });
    }
    mistakes.report();
  }

  /** Refuses writes for which the data lacks documents or ids, and too many in a block. */
  void checkWrites(Duration block) {
    for (Variant variant : experiment.variants()) {
      for (WritePlan writes : variant.writes()) {
        naming(
            variant.place() + ": the writes of variant '" + variant.name() + "'",
            () -> {
              resolver
                  .planOf(variant)
                  .requireWritable(
                      writes.index(), writes.updates(), data -> data.documents() - data.deleted());
              if (writes.rate() * block.toMillis() / 1000 > MAX_WRITES_IN_A_BLOCK) {
                throw new ExperimentException(
                    "a block may have at most 10,000,000. Lower 'rate' or 'load.duration'");
              }
            });
      }
    }
  }

  /** Puts the place in front of a mistake that a target finds. */
  static void naming(String place, Runnable check) {
    try {
      check.run();
    } catch (ExperimentException | DataException e) {
      throw new ExperimentException(place + ": " + e.getMessage());
    }
  }

  static String place(Request request) {
    return request.place() + ": request '" + request.name() + "'";
  }

  /** Settings that are valid, but seldom do what their author expects. */
  static List<String> advice(Experiment experiment, RunOptions options) {
    List<String> advice = new ArrayList<>(partitionAdvice(experiment));
    if (!options.quick()
        && experiment
            .longestRefresh()
            .filter(interval -> options.loadBlock(experiment).dividedBy(interval) < 2)
            .isPresent()) {
      advice.add(
          "A block is shorter than two refresh intervals, so it may miss their cost. Raise 'load.duration', or leave it out.");
    }
    if (!options.gate()
        && experiment.isInPlainRounds()
        && !options.durationsFor(experiment).counters()) {
      advice.add("CPU time was not measured, since the budget is short for so many requests.");
    }
    return advice;
  }

  private static List<String> partitionAdvice(Experiment experiment) {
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
}
