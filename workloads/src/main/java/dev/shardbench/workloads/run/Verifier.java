package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.answers.AnswerComparison;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Layout;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sends a request to each of its variants untimed, and compares their answers. */
record Verifier(RequestResolver resolver, boolean gate) {
  static final int SAMPLED_CALLS = 20;

  /** The index settings that can change a score. */
  private static final Pattern SCORING_SETTING =
      Pattern.compile(
          "(analysis|similarity|query)\\..*|routing_partition_size|number_of_routing_shards");

  private record Asked(
      DeployedVariant deployed,
      AnswerProbe probe,
      RequestProfile profile,
      BenchmarkCase benchmark) {
    Variant variant() {
      return deployed.variant();
    }
  }

  List<VerifiedCase> verify(Request request, Collection<DeployedVariant> variants) {
    Map<String, Integer> sample = resolver.parameters().sample(request, SAMPLED_CALLS);
    try (Scratch responses = Scratch.create("responses")) {
      List<Asked> all =
          variants.stream()
              .filter(each -> request.calls().containsKey(each.name()))
              .map(each -> ask(request, each, sample.values(), responses.path()))
              .toList();
      if (!request.rules().mayBeEmpty()
          && all.stream().allMatch(each -> each.profile().emptyShare() == 1)) {
        String message =
            request.place()
                + ": request '"
                + request.name()
                + "' matches no document"
                + (sample.size() > 1 ? " for any of " + sample.size() + " parameter values" : "")
                + ", so timing it would measure nothing. If that is meant, set 'answers: {may_be_empty: true}'";
        all.forEach(each -> each.benchmark().fail(new Problem(Problem.Kind.EMPTY, message)));
      }
      Map<Asked, Map<String, AnswerCheck>> checks = new LinkedHashMap<>();
      for (Asked ours : all) {
        Map<String, AnswerCheck> own =
            checks.computeIfAbsent(ours, unused -> new LinkedHashMap<>());
        all.stream()
            .filter(
                theirs ->
                    ours.variant().baselines().contains(theirs.deployed().name())
                        && ours.profile().answered()
                        && theirs.profile().answered())
            .forEach(
                theirs ->
                    own.put(
                        theirs.deployed().name(),
                        compare(request, List.copyOf(sample.keySet()), theirs, ours)));
      }
      return all.stream()
          .map(
              each ->
                  new VerifiedCase(
                      request,
                      each.deployed(),
                      each.benchmark(),
                      each.profile(),
                      requireNonNull(checks.get(each)),
                      each.probe().notes()))
          .toList();
    }
  }

  private Asked ask(
      Request request, DeployedVariant deployed, Collection<Integer> positions, Path folder) {
    Variant variant = deployed.variant();
    Driver driver = deployed.deployment().driver(request.callOf(variant));
    IntFunction<Call> calls = position -> resolver.call(request, variant, position);
    BenchmarkCase benchmark =
        new BenchmarkCase(
            new CaseId(request.name(), variant.name()), driver, calls, variant.extraWork());
    AnswerProbe probe =
        new AnswerProbe(
            driver,
            positions.stream().map(calls::apply).toList(),
            resolver.ownsDataOf(variant),
            folder);
    RequestProfile profile =
        benchmark
            .attempt(() -> probe.ask(resolver.mappingsOf(variant).values()))
            .orElseGet(RequestProfile::new);
    benchmark.estimate(profile.medianNanos());
    return new Asked(deployed, probe, profile, benchmark);
  }

  private AnswerCheck compare(
      Request request, List<String> callNames, Asked baseline, Asked variant) {
    List<JsonNode> mappings =
        Stream.of(baseline, variant)
            .flatMap(each -> resolver.mappingsOf(each.variant()).values().stream())
            .toList();
    boolean ownData = baseline.probe().ownData() && variant.probe().ownData();
    JsonNode body = baseline.probe().call(0).body();
    // Others' replicas may hold other deleted documents, and a rescore's window may cut a tie.
    boolean unstable =
        (!ownData || body.has("rescore")) && body.equals(variant.probe().call(0).body());
    boolean scoresMayDiffer = unstable || !scoring(baseline).equals(scoring(variant));
    AnswerComparison comparison =
        new AnswerComparison(
            new AnswerComparison.Setting(mappings, scoresMayDiffer, gate, ownData),
            request.rules());
    if (holdTheSameDocuments(baseline.deployed(), variant.deployed(), comparison)) {
      for (int i = 0; i < callNames.size(); i++) {
        if (comparison.add(
            callNames.get(i), baseline.probe().answer(i), variant.probe().answer(i))) {
          for (Asked side : List.of(baseline, variant)) {
            LikelyCauses.of(side.variant(), side.probe().call(i), ownData)
                .forEach(comparison::note);
          }
        }
      }
    }
    return comparison.finish();
  }

  /** All that a variant's scores depend on, but for the request's body. */
  private List<?> scoring(Asked asked) {
    Variant variant = asked.variant();
    Layout layout = variant.layout();
    Map<String, JsonNode> settings = new TreeMap<>(layout.settings());
    settings.keySet().removeIf(key -> !SCORING_SETTING.matcher(key).matches());
    Deployment.Description description = asked.deployed().deployment().describe();
    return Arrays.asList(
        description.system(),
        variant.build(),
        asked.probe().ownData() ? null : description.conditions().get("address"),
        asked.probe().call(0).indices(),
        new Layout(
            layout.shards(), layout.segments(), layout.replicas(), layout.routeBy(), settings),
        resolver.planOf(variant).data(),
        resolver.mappingsOf(variant));
  }

  private static boolean holdTheSameDocuments(
      DeployedVariant baseline, DeployedVariant variant, AnswerComparison comparison) {
    boolean same = true;
    for (IndexLayout theirs : baseline.deployment().describe().indices()) {
      for (IndexLayout ours : variant.deployment().describe().indices()) {
        if (ours.index().equals(theirs.index())
            && documents(ours) != documents(theirs)
            && !baseline.variant().ownData().changes(ours.index())
            && !variant.variant().ownData().changes(ours.index())) {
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
