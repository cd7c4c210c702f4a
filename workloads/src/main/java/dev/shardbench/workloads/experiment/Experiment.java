package dev.shardbench.workloads.experiment;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.select.Model;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.workloads.cluster.IndexPlan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An experiment, or one point of its sweep, with every default filled in.
 *
 * @param now the instant for date math; null for the start of the run
 * @param restarts how often to start each server when two of them are compared
 */
public record Experiment(
    String name,
    String title,
    @Nullable String description,
    @Nullable SweepPoint point,
    @Nullable Instant now,
    boolean caches,
    double margin,
    int rounds,
    int restarts,
    @Nullable Load load,
    Map<String, DataEntry> data,
    Map<String, Model> models,
    List<Variant> variants,
    Map<String, Parameter> parameters,
    List<Request> requests,
    List<Expectation> expectations) {

  public Experiment narrowedTo(Variant variant, List<Request> asked) {
    return new Experiment(
        name,
        title,
        description,
        point,
        now,
        caches,
        margin,
        rounds,
        restarts,
        load,
        data,
        models,
        List.of(variant),
        parameters,
        asked,
        List.of());
  }

  public List<Request> requestsOf(Variant variant) {
    return requests.stream().filter(each -> each.calls().containsKey(variant.name())).toList();
  }

  /** The calls that this variant is sent. */
  public Stream<Call> callsOf(Variant variant) {
    return requestsOf(variant).stream().map(request -> request.callOf(variant));
  }

  /** The names and patterns of the indices that this variant's searches read. */
  public List<String> indicesOf(Variant variant) {
    return callsOf(variant)
        .filter(Call.Search.class::isInstance)
        .flatMap(call -> ((Call.Search) call).allIndices().stream())
        .distinct()
        .toList();
  }

  /** The indices that this variant's searches read. No others are loaded for it. */
  public List<IndexPlan> plansOf(Variant variant, Map<String, Dataset> datasets) {
    List<String> read = indicesOf(variant);
    return IndexPlan.of(variant.layout(), datasets).stream()
        .filter(plan -> IndexNames.anyMatches(read, plan.name()))
        .toList();
  }
}
