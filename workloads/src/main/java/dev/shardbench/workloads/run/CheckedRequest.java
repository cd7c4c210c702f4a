package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.answers.Answers;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Series;
import dev.shardbench.workloads.target.Endpoint;
import dev.shardbench.workloads.target.ForkedEndpoint;
import dev.shardbench.workloads.target.LoadedVariant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A request whose answers have been compared, with a series of rounds for each of its variants. */
record CheckedRequest(Request request, List<Entrant> entrants) {
  private static final int SAMPLED_CALLS = 20;

  /** One variant's part. {@code answers} are by baseline. */
  record Entrant(
      Variant variant,
      Endpoint endpoint,
      Evidence evidence,
      Map<String, AnswerCheck> answers,
      Series series) {}

  static CheckedRequest check(Request request, List<LoadedVariant> variants, Material material) {
    Map<String, Integer> sample = material.draws().sample(request, SAMPLED_CALLS);
    Map<LoadedVariant, Inquiry> inquiries = new LinkedHashMap<>();
    for (LoadedVariant loaded : variants) {
      Call template = request.callOf(loaded.variant());
      Map<String, Call> calls = new LinkedHashMap<>();
      sample.forEach(
          (name, position) -> calls.put(name, material.call(request, loaded.variant(), position)));
      inquiries.put(
          loaded,
          Inquiry.make(loaded.endpointFor(template), calls, material.mappingsOf(loaded.variant())));
    }
    if (inquiries.values().stream().allMatch(each -> each.evidence().emptyShare() == 1)) {
      throw new ExperimentException(
          request.place()
              + ": request '"
              + request.name()
              + "' matches no document"
              + (sample.size() > 1 ? " for any of " + sample.size() + " parameter values" : "")
              + ", so timing it would measure nothing");
    }
    List<Entrant> entrants = new ArrayList<>();
    inquiries.forEach(
        (loaded, inquiry) -> {
          Variant variant = loaded.variant();
          Call template = request.callOf(variant);
          Endpoint endpoint = loaded.endpointFor(template);
          Series series =
              new Series(
                  request.name() + " on " + variant.name(),
                  endpoint,
                  position -> material.call(request, variant, position),
                  inquiry.evidence().medianNanos());
          Map<String, AnswerCheck> checks =
              againstBaselines(loaded, inquiries, material, request.rules());
          entrants.add(new Entrant(variant, endpoint, inquiry.evidence(), checks, series));
        });
    return new CheckedRequest(request, entrants);
  }

  private static Map<String, AnswerCheck> againstBaselines(
      LoadedVariant loaded,
      Map<LoadedVariant, Inquiry> inquiries,
      Material material,
      AnswerRules rules) {
    List<Answer> own = requireNonNull(inquiries.get(loaded)).answers();
    Map<String, AnswerCheck> checks = new LinkedHashMap<>();
    inquiries.forEach(
        (other, theirs) -> {
          String name = other.variant().name();
          if (loaded.variant().baselines().contains(name)
              && !own.isEmpty()
              && !theirs.answers().isEmpty()) {
            List<Difference> held = differencesInDocuments(other, loaded);
            List<JsonNode> mappings =
                new ArrayList<>(material.mappingsOf(other.variant()).values());
            mappings.addAll(material.mappingsOf(loaded.variant()).values());
            checks.put(
                name,
                held.isEmpty()
                    ? Answers.compare(theirs.answers(), own, mappings, rules)
                    : rules.applyTo(
                        new AnswerCheck(AnswerCheck.Status.DIFFERENT, held, List.of())));
          }
        });
    return checks;
  }

  private static List<Difference> differencesInDocuments(
      LoadedVariant baseline, LoadedVariant variant) {
    List<Difference> differences = new ArrayList<>();
    for (IndexLayout theirs : baseline.layouts()) {
      for (IndexLayout ours : variant.layouts()) {
        if (ours.index().equals(theirs.index())
            && documents(ours) != documents(theirs)
            && !baseline.variant().ownData().changes(ours.index())
            && !variant.variant().ownData().changes(ours.index())) {
          differences.add(
              new Difference(
                  "documents in " + ours.index(),
                  Long.toString(documents(theirs)),
                  Long.toString(documents(ours))));
        }
      }
    }
    return differences;
  }

  private static long documents(IndexLayout index) {
    return index.shards().stream().mapToLong(ShardLayout::documents).sum();
  }

  /** The variants worth timing: those that answered, unless all their comparisons are invalid. */
  List<Entrant> toMeasure() {
    return entrants.stream().filter(this::isWorthTiming).toList();
  }

  private boolean isWorthTiming(Entrant entrant) {
    List<AnswerCheck> checks = new ArrayList<>(entrant.answers().values());
    for (Entrant other : entrants) {
      Optional.ofNullable(other.answers().get(entrant.variant().name())).ifPresent(checks::add);
    }
    return entrant.evidence().problem() == null
        && (checks.isEmpty()
            || checks.stream().anyMatch(check -> check.status() != AnswerCheck.Status.DIFFERENT));
  }

  RequestRun record() {
    return new RequestRun(
        request.name(), request.margin(), entrants.stream().map(this::measurement).toList());
  }

  private Measurement measurement(Entrant entrant) {
    Evidence evidence = entrant.evidence();
    Series series = entrant.series();
    boolean forked = entrant.endpoint() instanceof ForkedEndpoint;
    Map<String, Double> phases = series.phaseNanos();
    if (forked && evidence.problem() == null) {
      phases.put("first_call", evidence.firstCallNanos());
    }
    return new Measurement(
        entrant.variant().name(),
        request.callOf(entrant.variant()).text(),
        forked ? Timer.FORK : Timer.HTTP,
        entrant.answers(),
        evidence.emptyShare(),
        evidence.counters(),
        phases,
        evidence.paths(),
        Stream.concat(entrant.endpoint().notes().stream(), series.notes().stream()).toList(),
        evidence.problem(),
        series.screening(),
        series.rounds(),
        series.histogram(),
        series.serviceHistogram());
  }
}
