package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.run.CounterBaseline;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.answers.AnswerComparison;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.measure.ValueShares;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.IndexPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends a request to each of its variants untimed, and compares their answers. */
record Verifier(
    Experiment experiment,
    RequestResolver resolver,
    RunContext context,
    Duration budget,
    boolean written) {

  /** These are sent however long they take, and are profiled. */
  private static final int FIRST_VALUES = 20;

  /** The answers to further values may take this share of the budget, over all requests. */
  private static final double BUDGET_SHARE = 0.5;

  /** The index settings that can change a score. */
  private static final Pattern SCORING_SETTING =
      Pattern.compile(
          "(analysis|similarity|query)\\..*|routing_partition_size|number_of_routing_shards");

  /** For copies of the indices that have been written to. */
  Verifier afterWrites() {
    return new Verifier(experiment, resolver, context, budget, true);
  }

  private final class Asked {
    private final DeployedVariant deployed;
    private final BenchmarkCase benchmark;
    private final AnswerProbe probe;
    private RequestProfile profile = new RequestProfile();

    Asked(Request request, DeployedVariant deployed, Path folder) {
      this.deployed = deployed;
      Variant variant = deployed.variant();
      benchmark =
          new BenchmarkCase(
              new CaseId(request.name(), variant.name()),
              variant.baselines(),
              request.workload(),
              deployed.deployment(),
              deployed.writer(),
              position -> resolver.call(request, variant, position));
      probe =
          new AnswerProbe(
              benchmark.driver(),
              resolver.ownsDataOf(variant),
              resolver.hasAutoIds(request),
              folder);
    }

    void ask(DistinctValues values, int from, int to, boolean profiled) {
      List<Call> calls =
          IntStream.range(from, to).map(values::position).mapToObj(benchmark::call).toList();
      profile =
          benchmark
              .attempt(() -> probe.ask(calls, profiled, resolver.mappingsOf(variant()).values()))
              .orElseGet(RequestProfile::new);
      benchmark.estimate(profile.medianNanos());
    }

    Variant variant() {
      return deployed.variant();
    }
  }

  /**
   * Checks these variants, and adds those of their cases that are not there yet.
   *
   * @param afterRequest is called while nothing is being sent
   */
  void addTo(List<VerifiedCase> cases, List<DeployedVariant> variants, Runnable afterRequest) {
    Set<CaseId> known = cases.stream().map(VerifiedCase::id).collect(Collectors.toSet());
    for (Request request : experiment.requests()) {
      context.progress().step("Checking the answers to " + request.name());
      verify(request, variants).stream()
          .filter(each -> !known.contains(each.id()))
          .forEach(cases::add);
      afterRequest.run();
    }
    if (!cases.isEmpty() && cases.stream().allMatch(VerifiedCase::findsNothing)) {
      Set<String> causes = new LinkedHashSet<>();
      cases.forEach(each -> causes.add(requireNonNull(each.benchmark().problem()).message()));
      cases.clear();
      throw new ExperimentException(String.join("\n", causes));
    }
    new WritesCheck(this, cases).run(variants);
  }

  List<VerifiedCase> verify(Request request, Collection<DeployedVariant> variants) {
    Path folder =
        context
            .resources()
            .shared(
                Path.class,
                () -> context.resources().scratch().newFolder("responses"),
                Verifier.class);
    List<Asked> all =
        variants.stream()
            .filter(each -> request.calls().containsKey(each.name()))
            .map(each -> new Asked(request, each, folder))
            .toList();
    try {
      DistinctValues values = resolver.parameters().distinct(request);
      int count = send(values, all);
      refuseIfEmpty(request, all, count);
      List<String> labels = IntStream.range(0, count).mapToObj(values::label).toList();
      Map<Asked, Map<String, AnswerCheck>> checks = new HashMap<>();
      all.forEach(ours -> checks.put(ours, checks(request, labels, ours, all)));
      ValueShares shares = values.first(count);
      List<VerifiedCase> cases = new ArrayList<>();
      for (Asked each : all) {
        List<String> notes = new ArrayList<>(each.probe.notes());
        lostRouting(request, each).ifPresent(notes::add);
        Map<String, AnswerCheck> own = requireNonNull(checks.get(each));
        cases.add(
            new VerifiedCase(
                request, each.deployed, each.benchmark, each.profile, shares, own, notes));
      }
      return cases;
    } finally {
      all.forEach(each -> each.probe.close());
    }
  }

  private Optional<String> lostRouting(Request request, Asked asked) {
    Call call = asked.benchmark.call(0);
    String keys = String.join(", ", new TreeSet<>(asked.variant().layout().routeBy().values()));
    boolean spread = asked.profile.counters().getOrDefault("shards_searched", 0.0) > 1;
    return resolver
        .safeRouting(request, asked.variant(), call)
        .filter(any -> spread && !call.options().containsKey(Call.ROUTING))
        .map(
            any ->
                "It filters on "
                    + keys
                    + ", which routes its documents, but sends no routing, so it searches every shard.");
  }

  /** Returns how many values were sent. An exact gate's number must not depend on the machine. */
  private int send(DistinctValues values, List<Asked> all) {
    int first = Math.min(FIRST_VALUES, values.size());
    long start = context.clock().nanos();
    all.forEach(each -> each.ask(values, 0, first, true));
    CounterBaseline.Counting exact = context.options().exact();
    double affordable;
    if (exact != null) {
      affordable = exact.values();
    } else {
      double nanos = BUDGET_SHARE * budget.toNanos() / experiment.requests().size();
      affordable = first * nanos / Math.max(1, context.clock().nanos() - start);
    }
    int count =
        (int)
            Math.max(
                first, Math.min(affordable, Math.min(CheckedValues.MAX_VALUES, values.size())));
    if (count > first) {
      all.forEach(each -> each.ask(values, first, count, exact != null));
    }
    return count;
  }

  private static void refuseIfEmpty(Request request, List<Asked> all, int values) {
    if (!request.rules().mayBeEmpty()
        && all.stream().allMatch(each -> each.profile.findsNothing())) {
      String message =
          request.place()
              + ": request '"
              + request.name()
              + "' matches no document"
              + (values > 1 ? " for any of " + values + " parameter values" : "")
              + ", so timing it would measure nothing. If that is meant, set 'answers: {may_be_empty: true}'";
      all.forEach(each -> each.benchmark.fail(new Problem(Problem.Kind.EMPTY, message)));
    }
  }

  /** By baseline. */
  private Map<String, AnswerCheck> checks(
      Request request, List<String> labels, Asked ours, List<Asked> all) {
    Map<String, AnswerCheck> checks = new LinkedHashMap<>();
    for (Asked theirs : all) {
      if (ours.benchmark.hasBaseline(theirs.benchmark)
          && ours.profile.answered()
          && theirs.profile.answered()) {
        checks.put(theirs.deployed.name(), compare(request, labels, theirs, ours));
      }
    }
    return checks;
  }

  private AnswerCheck compare(
      Request request, List<String> callNames, Asked baseline, Asked variant) {

    Optional<String> apart =
        request
            .workload()
            .whyNotCompared(
                variant.probe.call(0),
                resolver.planOf(variant.variant()),
                baseline.probe.call(0),
                resolver.planOf(baseline.variant()));
    if (apart.isPresent()) {
      return new AnswerCheck(
          AnswerCheck.Status.NOT_CHECKED, List.of(), List.of(apart.get()), null, true);
    }
    List<JsonNode> mappings =
        Stream.of(baseline, variant)
            .flatMap(each -> resolver.mappingsOf(each.variant()).values().stream())
            .toList();
    boolean ownData = baseline.probe.ownData() && variant.probe.ownData();
    JsonNode body = baseline.probe.call(0).body();
    // Others' replicas may hold other deleted documents, and a rescore's window may cut a tie.
    boolean unstable =
        (!ownData || body.has("rescore")) && body.equals(variant.probe.call(0).body());
    // An updated or deleted document counts in scores until a merge removes it.
    boolean updated =
        written
            && variant.variant().writes().stream().anyMatch(writes -> writes.mix().changes() > 0);
    boolean scoresMayDiffer = unstable || updated || !scoring(baseline).equals(scoring(variant));
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(
                mappings, scoresMayDiffer, context.options().gate(), ownData),
            request.rules());
    if (holdTheSameDocuments(baseline.deployed, variant.deployed, comparison)) {
      for (int i = 0; i < callNames.size(); i++) {
        if (comparison.add(callNames.get(i), baseline.probe.answer(i), variant.probe.answer(i))) {
          for (Asked side : List.of(baseline, variant)) {
            boolean sharded =
                ownData && indices(side).stream().anyMatch(index -> index.shards() > 1);
            LikelyCauses.of(side.variant(), side.probe.call(i), sharded).forEach(comparison::note);
          }
        }
      }
    }
    return comparison.finish();
  }

  /** All that a variant's scores depend on, but for the request's body. */
  private List<?> scoring(Asked asked) {
    Variant variant = asked.variant();

    Deployment.Description description = asked.deployed.deployment().describe();
    return Arrays.asList(
        description.system(),
        variant.build(),
        asked.probe.ownData() ? null : asked.deployed.deployment().address(),
        variant.target().withOwnIndices(asked.probe.call(0)).indices(),
        indices(asked).stream()
            .filter(index -> asked.probe.call(0).reads(index.name()) || !index.aliases().isEmpty())
            .map(Verifier::scoring)
            .toList(),
        resolver.planOf(variant).data(),
        resolver.mappingsOf(variant));
  }

  private static List<?> scoring(IndexPlan index) {
    Map<String, JsonNode> settings = new TreeMap<>(index.settings());
    settings.keySet().removeIf(key -> !SCORING_SETTING.matcher(key).matches());
    // Documents with random ids land on random shards, so their placement equals no other.
    Object placement =
        index.data().autoIds() && index.shards() > 1 ? new Object() : index.routeBy();
    return Arrays.asList(index.shards(), index.segments(), index.replicas(), placement, settings);
  }

  private List<IndexPlan> indices(Asked asked) {
    return resolver.planOf(asked.variant()).indices(asked.variant().layout());
  }

  private static boolean holdTheSameDocuments(
      DeployedVariant baseline, DeployedVariant variant, AnswerComparison comparison) {
    boolean same = true;
    for (IndexLayout theirs : baseline.deployment().describe().indices()) {
      for (IndexLayout ours : variant.deployment().describe().indices()) {
        if (ours.index().equals(theirs.index())
            && documents(ours) != documents(theirs)
            && !baseline.variant().ownData().entries().containsKey(ours.index())
            && !variant.variant().ownData().entries().containsKey(ours.index())) {
          comparison.differ(
              "documents in " + ours.index(),
              Long.toString(documents(theirs)),
              Long.toString(documents(ours)));
          same = false;
        }
      }
    }
    return same;
  }

  private static long documents(IndexLayout index) {
    return index.shards().stream().mapToLong(ShardLayout::documents).sum();
  }
}
