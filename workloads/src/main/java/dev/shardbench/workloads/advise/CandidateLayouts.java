package dev.shardbench.workloads.advise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.SourceField;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.reports.run.SkewForecast;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.search.RoutingKeys;
import dev.shardbench.workloads.skew.Formula;
import dev.shardbench.workloads.skew.Skew;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The layouts that keys and shard counts make of a variant, with what their skew says of each. */
record CandidateLayouts(Variant current, DeploymentPlan plan) {
  /** A shard that is so much larger than the mean limits the whole index's growth and writes. */
  private static final double MAX_SKEW = 3;

  /**
   * One layout.
   *
   * @param flaw why it is not tried
   * @param definition the settings to create each index with
   */
  record Candidate(
      Variant variant,
      @Nullable String key,
      double skew,
      @Nullable String flaw,
      Map<String, JsonNode> definition) {}

  /** For each shard count: unrouted, and routed by each key. */
  List<Candidate> all(List<String> keys, List<Integer> shards) {
    Map<IndexPlan, SkewForecast> forecasts = new LinkedHashMap<>();
    List<String> fields = new ArrayList<>();
    Set<String> missing = new LinkedHashSet<>(keys);
    Map<String, String> flaws = new HashMap<>();
    for (IndexPlan index : plan.indices(current.layout())) {
      MappingView mapping = MappingView.of(index.data().mapping());
      mapping.fields().forEach(field -> fields.add(field.name()));
      List<String> own = keys.stream().filter(key -> mapping.field(key).isPresent()).toList();
      Skew skew = new Skew(own, shards, List.of(1), List.of(Formula.SCALED));
      forecasts.put(index, skew.forecast(index.data()));
      for (String key : own) {
        missing.remove(key);
        if (hasInexactKey(index, key)) {
          flaws.put(key, key + " has numbers that are written in several ways, such as 007 or 7.0");
        }
      }
    }
    if (!missing.isEmpty()) {
      throw new ExperimentException(
          "--by: " + ConfigNode.unknown("field", missing.iterator().next(), fields));
    }
    List<Candidate> candidates = new ArrayList<>();
    for (int count : shards) {
      candidates.add(candidate(forecasts, null, count, Optional.empty()));
      for (String key : keys) {
        String flaw = count == 1 ? "one shard needs no routing" : flaws.get(key);
        candidates.add(candidate(forecasts, key, count, Optional.ofNullable(flaw)));
      }
    }
    return candidates;
  }

  private static boolean hasInexactKey(IndexPlan index, String key) {
    RoutingKeys routing = new RoutingKeys(key, index.data().mapping());
    SourceField field = index.data().field(key);
    Predicate<JsonNode> inexact =
        value -> !value.asText().isEmpty() && !routing.isExact(value.asText());
    AtomicBoolean found = new AtomicBoolean();
    index.forEachDocument(
        each -> found.compareAndSet(false, field.values(each).stream().anyMatch(inexact)));
    return found.get();
  }

  /** By id, in an index that lacks the key. */
  private static SkewForecast.Placement placement(
      Map<IndexPlan, SkewForecast> forecasts, IndexPlan index, @Nullable String key, int shards) {
    return requireNonNull(forecasts.get(index)).placements().stream()
        .filter(
            each -> each.shards() == shards && (each.field() == null || each.field().equals(key)))
        .reduce((byId, byKey) -> byKey)
        .orElseThrow();
  }

  private Candidate candidate(
      Map<IndexPlan, SkewForecast> forecasts,
      @Nullable String key,
      int shards,
      Optional<String> known) {
    Map<String, String> routeBy = new TreeMap<>();
    Map<String, JsonNode> definition = new TreeMap<>();
    Map<String, JsonNode> settings = new TreeMap<>(current.layout().settings());
    settings.keySet().removeAll(Set.of("routing_partition_size", "number_of_routing_shards"));
    Optional<String> flaw = known;
    double skew = 1;
    for (Map.Entry<IndexPlan, SkewForecast> each : forecasts.entrySet()) {
      SkewForecast.Placement placement = placement(forecasts, each.getKey(), key, shards);
      ObjectNode body = JsonNodeFactory.instance.objectNode();
      body.putObject("settings").put("number_of_shards", shards).setAll(settings);
      definition.put(each.getKey().name(), body);
      if (key != null && placement.field() != null) {
        routeBy.put(each.getKey().name(), key);
        flaw = flaw.or(() -> each.getValue().flaw(placement).map(clause -> key + " " + clause));
        if (each.getValue().keys().stream()
            .anyMatch(tally -> tally.field().equals(key) && tally.withNoKey() == 0)) {
          body.putObject("mappings").putObject("_routing").put("required", true);
        }
      }
      skew = placement.largestOverMean() > skew ? placement.largestOverMean() : skew;
    }
    if (key != null && skew > MAX_SKEW && flaw.isEmpty()) {
      flaw = Optional.of("its largest shard would be over " + (int) MAX_SKEW + "× the mean");
    }
    Layout now = current.layout();
    if (key == null
        && now.routeBy().isEmpty()
        && forecasts.keySet().stream().allMatch(index -> index.shards() == shards)) {
      flaw = Optional.of("it is " + current.name());
    }
    String name = requireNonNullElse(key, "unrouted") + "-" + shards;
    Layout layout =
        new Layout(
            shards,
            now.segments(),
            now.segmentsByIndex(),
            now.replicas(),
            routeBy,
            settings,
            List.of());
    return new Candidate(current.candidate(name, layout), key, skew, flaw.orElse(null), definition);
  }
}
