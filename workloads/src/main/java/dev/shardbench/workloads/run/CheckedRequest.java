package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Series;
import dev.shardbench.workloads.target.Endpoint;
import dev.shardbench.workloads.target.ForkedEndpoint;
import dev.shardbench.workloads.target.LoadedVariant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A request whose answers have been compared, with a series of rounds for each of its variants. */
record CheckedRequest(Request request, List<Entrant> entrants) {
  static final int SAMPLED_CALLS = 20;

  /** One variant's part. {@code answers} are by baseline. */
  record Entrant(
      Variant variant,
      Endpoint endpoint,
      Evidence evidence,
      Map<String, AnswerCheck> answers,
      List<String> notes,
      Series series) {}

  /** {@code folder} holds the responses meanwhile. */
  static CheckedRequest check(
      Request request, List<LoadedVariant> variants, Material material, boolean gate, Path folder) {
    Map<String, Integer> sample = material.draws().sample(request, SAMPLED_CALLS);
    Map<LoadedVariant, Inquiry> inquiries = new LinkedHashMap<>();
    Map<LoadedVariant, Evidence> evidence = new LinkedHashMap<>();
    for (LoadedVariant loaded : variants) {
      Variant variant = loaded.variant();
      Map<String, Call> calls = new LinkedHashMap<>();
      sample.forEach(
          (name, position) -> calls.put(name, material.call(request, variant, position)));
      Inquiry inquiry = new Inquiry(loaded.endpointFor(request.callOf(variant)), calls, folder);
      inquiries.put(loaded, inquiry);
      evidence.put(
          loaded, inquiry.ask(material.ownsDataOf(variant), material.mappingsOf(variant).values()));
    }
    if (!request.rules().mayBeEmpty()
        && evidence.values().stream().allMatch(each -> each.emptyShare() == 1)) {
      String message =
          request.place()
              + ": request '"
              + request.name()
              + "' matches no document"
              + (sample.size() > 1 ? " for any of " + sample.size() + " parameter values" : "")
              + ", so timing it would measure nothing. If that is meant, set 'answers: {may_be_empty: true}'";
      evidence.replaceAll((loaded, seen) -> seen.with(new Problem(Problem.Kind.EMPTY, message)));
    }
    Map<LoadedVariant, Map<String, AnswerCheck>> checks = new HashMap<>();
    variants.forEach(
        loaded -> checks.put(loaded, againstBaselines(request, loaded, inquiries, material, gate)));
    List<Entrant> entrants = new ArrayList<>();
    evidence.forEach(
        (loaded, seen) -> {
          Variant variant = loaded.variant();
          Endpoint endpoint = loaded.endpointFor(request.callOf(variant));
          Series series =
              new Series(
                  endpoint,
                  position -> material.call(request, variant, position),
                  seen.medianNanos());
          entrants.add(
              new Entrant(
                  variant,
                  endpoint,
                  seen,
                  requireNonNull(checks.get(loaded)),
                  requireNonNull(inquiries.get(loaded)).notes(),
                  series));
        });
    return new CheckedRequest(request, entrants);
  }

  private static Map<String, AnswerCheck> againstBaselines(
      Request request,
      LoadedVariant loaded,
      Map<LoadedVariant, Inquiry> inquiries,
      Material material,
      boolean gate) {
    Inquiry ours = requireNonNull(inquiries.get(loaded));
    Map<String, AnswerCheck> checks = new LinkedHashMap<>();
    inquiries.forEach(
        (other, theirs) -> {
          String name = other.variant().name();
          if (loaded.variant().baselines().contains(name)
              && ours.answered() > 0
              && theirs.answered() > 0) {
            checks.put(
                name,
                new VariantPair(request, other, loaded, material).compare(theirs, ours, gate));
          }
        });
    return checks;
  }

  /** The message that refuses this request, if it finds nothing. */
  Optional<String> emptiness() {
    return entrants.stream()
        .flatMap(each -> Stream.ofNullable(each.evidence().problem()))
        .filter(problem -> problem.kind() == Problem.Kind.EMPTY)
        .map(Problem::message)
        .findFirst();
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
        && entrant.series().problem() == null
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
        Stream.of(entrant.endpoint().notes(), entrant.notes(), series.notes())
            .flatMap(List::stream)
            .toList(),
        evidence.problem() != null ? evidence.problem() : series.problem(),
        series.screening(),
        series.rounds(),
        series.histogram(),
        series.serviceHistogram());
  }
}
