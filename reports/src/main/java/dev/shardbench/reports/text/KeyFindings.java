package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reader must see first of an experiment: its faults, and its largest wins and losses. */
public final class KeyFindings {
  private static final int MAX_DIFFERENCES = 5;
  private static final Comparator<Comparison> LARGEST_FIRST =
      Comparator.comparingDouble(comparison -> -Math.abs(comparison.outcome().logRatio()));

  private static final Comparator<Comparison> SERVERS_FIRST =
      Comparator.comparing((Comparison each) -> each.variant().variantRun().embedded())
          .thenComparing(LARGEST_FIRST);

  private KeyFindings() {}

  /** Something that makes the run fail, with the first places where answers differ. */
  public record Fault(String message, List<Difference> differences) {
    Fault(String message) {
      this(message, List.of());
    }
  }

  public static List<Fault> faults(JudgedExperiment experiment) {
    List<Fault> faults = new ArrayList<>(faultsInAnswers(experiment));
    for (CheckedExpectation checked : experiment.expectations()) {
      if (checked.result() == CheckedExpectation.Result.FAILED) {
        String seen = (checked.observed() == null ? ", but " : ", but saw ");
        faults.add(
            new Fault(
                "Expected "
                    + ExpectationWording.expected(checked)
                    + seen
                    + ExpectationWording.observed(checked)));
      }
    }
    return faults;
  }

  /** The faults other than failed expectations. */
  static List<Fault> faultsInAnswers(JudgedExperiment experiment) {
    List<Fault> faults = new ArrayList<>();
    for (ExperimentRun point : experiment.points()) {
      Failure failure = point.failure();
      if (failure != null) {
        faults.add(new Fault("Ended early" + Wording.at(point) + ": " + failure.message()));
      }
    }
    emptyRequests(experiment).ifPresent(faults::add);
    for (ComparisonSide side : experiment.sides()) {
      if (side.failed() || (side.wasNeverTimed() && side.rounds().planned() > 0 && !side.isMix())) {
        String place = "On " + Wording.request(side) + ", ";
        faults.add(new Fault(place + side.problem().orElseThrow()));
      }
    }
    for (Comparison comparison : experiment.comparisons()) {
      if (!comparison.metric().equals(Metric.TIME)) {
        continue;
      }
      boolean reported =
          comparison.sides().stream()
                  .anyMatch(
                      side ->
                          side.failed() || (side.wasNeverTimed() && side.rounds().planned() > 0))
              || comparison.experiment().failure() != null;
      AnswerCheck answers = comparison.answers();
      if (answers.status() == AnswerCheck.Status.DIFFERENT) {
        faults.add(
            new Fault(
                Wording.join(". ", mismatch(comparison), String.join("; ", answers.notes())),
                answers.differences().stream().limit(MAX_DIFFERENCES).toList()));
      } else if (comparison.verdict() == Verdict.INVALID && !reported) {
        faults.add(new Fault(Wording.sentence(comparison)));
      }
    }
    // A case is left out of the rounds for another's fault, or else that is a fault by itself.
    experiment.sides().stream()
        .filter(side -> faults.isEmpty() && side.wasNeverTimed())
        .findFirst()
        .ifPresent(
            side ->
                faults.add(
                    new Fault(
                        "On " + Wording.request(side) + ", " + side.problem().orElseThrow())));
    return faults;
  }

  private static Optional<Fault> emptyRequests(JudgedExperiment experiment) {
    List<ComparisonSide> empty =
        experiment.sides().stream().filter(side -> side.findsNothing() && !side.isMix()).toList();
    if (empty.isEmpty()) {
      return Optional.empty();
    }
    List<String> names = empty.stream().map(Wording::request).distinct().toList();
    Stream<String> causes =
        empty.stream()
            .map(side -> requireNonNull(side.measurement().problem()).message())
            .distinct();
    String heading =
        (names.size() == 1
                ? "This request finds nothing, and was not timed: "
                : "These requests find nothing, and were not timed: ")
            + String.join(", ", names)
            + ".";
    return Optional.of(
        new Fault(Stream.concat(Stream.of(heading), causes).collect(Collectors.joining("\n"))));
  }

  private static String mismatch(Comparison comparison) {
    return String.format(
        Locale.ROOT,
        "The answers differ between %s (variant) and %s (baseline) on %s",
        comparison.variant().name(),
        comparison.baseline().name(),
        Wording.request(comparison.variant()));
  }

  /**
   * The largest wins and losses, at most one of each for a pair of variants and a metric, those on
   * servers first. If there are none, the comparison closest to a result for each other verdict.
   */
  public static List<Comparison> headlines(JudgedRun run, JudgedExperiment experiment) {
    int maxOfEach = run.experiments().size() == 1 ? 3 : run.experiments().size() <= 3 ? 2 : 1;
    List<Comparison> headlines =
        Stream.of(Verdict.FASTER, Verdict.SLOWER)
            .flatMap(verdict -> largestPerPair(experiment, verdict).limit(maxOfEach))
            .sorted(SERVERS_FIRST)
            .toList();
    if (!headlines.isEmpty()) {
      return headlines;
    }
    Comparator<Comparison> nearest =
        Comparator.comparingInt(each -> each.outcome().samplesToSettle().orElse(Integer.MAX_VALUE));
    return Stream.of(Verdict.SATURATED, Verdict.INCONCLUSIVE, Verdict.EQUIVALENT, Verdict.REFUSED)
        .flatMap(
            verdict -> with(experiment, verdict).min(nearest.thenComparing(LARGEST_FIRST)).stream())
        .toList();
  }

  private static Stream<Comparison> largestPerPair(JudgedExperiment experiment, Verdict verdict) {
    Map<List<?>, Comparison> largest = new LinkedHashMap<>();
    with(experiment, verdict)
        .sorted(SERVERS_FIRST)
        .forEach(
            comparison ->
                largest.putIfAbsent(List.of(comparison.pair(), comparison.metric()), comparison));
    return largest.values().stream();
  }

  private static Stream<Comparison> with(JudgedExperiment experiment, Verdict verdict) {
    return experiment.comparisons().stream().filter(comparison -> comparison.verdict() == verdict);
  }

  public static List<String> notes(JudgedExperiment experiment) {
    return Stream.of(
            experiment.points().stream().flatMap(point -> point.notes().stream()),
            experiment.points().stream()
                .map(ConditionWording::hostLoad)
                .filter(note -> !note.isEmpty()),
            LoadWording.notes(experiment).stream(),
            rankings(experiment).stream(),
            MethodWording.indexBuilds(experiment).stream())
        .flatMap(notes -> notes)
        .distinct()
        .toList();
  }

  /** A sentence for each request that a variant ranks differently from its baseline. */
  static List<String> rankings(JudgedExperiment experiment) {
    List<String> sentences = new ArrayList<>();
    for (ComparisonSide side : experiment.sides()) {
      for (Map.Entry<String, AnswerCheck> check : side.measurement().answers().entrySet()) {
        if (check.getValue().status() == AnswerCheck.Status.SIMILAR && !side.isMix()) {
          String overlap = Wording.overlap(check.getValue());
          sentences.add(
              String.format(
                  Locale.ROOT,
                  "%s ranks the hits of %s differently from %s: %s.",
                  side.name(),
                  Wording.request(side),
                  check.getKey(),
                  overlap));
        }
      }
    }
    return sentences;
  }
}
