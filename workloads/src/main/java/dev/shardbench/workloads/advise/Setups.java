package dev.shardbench.workloads.advise;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.advise.rules.Change;
import dev.shardbench.workloads.advise.rules.Facts;
import dev.shardbench.workloads.advise.rules.Rules;
import dev.shardbench.workloads.advise.rules.Setup;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.run.ParameterSequence;
import dev.shardbench.workloads.run.Session;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.PastedDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Applies changes to today's searches and indices, and makes experiments of the results. */
final class Setups {
  private final Experiment today;
  private final Variant first;
  private final DeploymentPlan plan;
  private final Map<String, ParameterRows> rows = new HashMap<>();
  private final Map<List<Change>, Setup> made = new HashMap<>();

  /** The experiment has one variant. */
  Setups(Experiment today, Session session) {
    this.today = today;
    first = today.variants().get(0);
    plan = session.planOf(today, first);
    ParameterSequence sequence = session.parametersOf(today);
    Map<String, Setup.Asked> requests = new LinkedHashMap<>();
    for (Request request : today.requests()) {
      Call call = request.callOf(first);
      Optional<ParameterRows> own =
          ParameterRows.of(request, today, sequence).filter(any -> !call.indices().isEmpty());
      own.ifPresent(found -> rows.put(request.name(), found));
      requests.put(
          request.name(),
          new Setup.Asked(
              call,
              own.map(found -> found.fill(call.body())).orElse(List.of(call.body())),
              own.isPresent()));
    }
    Map<String, Setup.Index> indices = new LinkedHashMap<>();
    Set<String> samples = new HashSet<>();
    for (IndexPlan index : plan.indices(first.layout())) {
      Map<String, JsonNode> settings = new TreeMap<>(index.settings());
      Optional.ofNullable(plan.optionsOf(index.name()).settings().get(Layout.REFRESH_INTERVAL))
          .ifPresent(interval -> settings.putIfAbsent(Layout.REFRESH_INTERVAL, interval));
      indices.put(
          index.name(),
          new Setup.Index(
              index.data().mapping(), new IndexOptions(index.shards(), settings, index.aliases())));
      if (isSample(
          requireNonNull(first.ownData().entries(today.data()).get(index.name())), index.data())) {
        samples.add(index.name());
      }
    }
    made.put(
        List.of(),
        new Setup(
            new Facts(sequence::at, plan.data(), samples),
            requests,
            indices,
            first.layout().routeBy(),
            first.routesSearches()));
  }

  private static boolean isSample(DataEntry entry, Dataset data) {
    return entry.documents() != null
        || data.documents() / entry.spec().copies() >= entry.spec().limit()
        || (entry.fullSize() != null && entry.fullSize().of(data.live()) > data.live());
  }

  Experiment today() {
    return today;
  }

  /** The name of today's variant. */
  String name() {
    return first.name();
  }

  Set<String> requests() {
    return with(List.of()).requests().keySet();
  }

  /** Today's. */
  DeploymentPlan plan() {
    return plan;
  }

  Setup with(List<Change> changes) {
    List<Change> ordered = Rules.inOrder(changes);
    Setup setup = made.get(ordered);
    if (setup == null) {
      int last = ordered.size() - 1;
      setup = ordered.get(last).edit().apply(with(ordered.subList(0, last)));
      made.put(ordered, setup);
    }
    return setup;
  }

  /** With the parameters at this {@linkplain Parameter#stage stage}. */
  Experiment experiment(List<Side> sides, int stage) {
    Map<String, Parameter> parameters = new LinkedHashMap<>(today.parameters());
    List<Request> requests = new ArrayList<>();
    for (Request request : today.requests()) {
      Optional<ParameterRows> own =
          Optional.ofNullable(rows.get(request.name()))
              .map(each -> new ParameterRows(each.parameter(), each.rows()));
      Map<String, Call> calls = new LinkedHashMap<>();
      for (Side side : sides) {
        if (side.requests().contains(request.name()) || keepsIndicesShared(request, side)) {
          calls.put(side.name(), call(request, side, own));
        }
      }
      own.ifPresent(
          each ->
              parameters.computeIfPresent(
                  each.parameter(), (name, old) -> old.from(new Parameter.Listed(each.rows()))));
      if (!calls.isEmpty()) {
        requests.add(request.with(calls, request.parameters()));
      }
    }
    parameters.replaceAll((name, parameter) -> parameter.at(stage));
    return today.with(sides.stream().map(this::variant).toList(), parameters, requests, List.of());
  }

  /**
   * Variants share their indices only if they read the same ones, so each index gets its first
   * reader.
   */
  private boolean keepsIndicesShared(Request request, Side side) {
    Setup setup = with(List.of());
    return setup.indicesOf(request.name()).stream()
        .anyMatch(
            index -> {
              List<String> readers =
                  requests().stream()
                      .filter(each -> setup.indicesOf(each).contains(index))
                      .toList();
              return readers.get(0).equals(request.name())
                  && Collections.disjoint(readers, side.requests());
            });
  }

  private Call call(Request request, Side side, Optional<ParameterRows> own) {
    Setup.Asked asked = requireNonNull(with(side.changes()).requests().get(request.name()));
    if (asked.equals(with(List.of()).requests().get(request.name()))) {
      return asked.call();
    }
    return asked
        .call()
        .withBody(
            own.map(each -> each.template(asked.bodies(), "body")).orElse(asked.bodies().get(0)));
  }

  private Variant variant(Side side) {
    Variant named = first.as(side.name(), side.baselines());
    if (side.changes().stream().noneMatch(Change::needsReindex)) {
      return named;
    }
    Setup setup = with(side.changes());
    Map<String, PastedDefinition> definitions = new LinkedHashMap<>(first.ownData().definitions());
    setup
        .indices()
        .forEach(
            (name, index) -> {
              PastedDefinition old =
                  definitions.getOrDefault(
                      name, new PastedDefinition(null, IndexOptions.NONE, true, List.of()));
              boolean remapped =
                  !index.mapping().equals(requireNonNull(plan.data().get(name)).mapping());
              definitions.put(
                  name,
                  new PastedDefinition(
                      remapped ? index.mapping() : old.mappings(),
                      index.options(),
                      remapped || old.whole(),
                      List.of()));
            });
    Layout now = first.layout();
    return named.with(
        new Layout(
            null,
            now.segments(),
            now.segmentsByIndex(),
            now.replicas(),
            setup.routeBy(),
            Map.of(),
            List.of()),
        definitions,
        setup.routesSearches());
  }
}
