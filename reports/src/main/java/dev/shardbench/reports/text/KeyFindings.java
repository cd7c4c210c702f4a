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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
        String expected = "Expected " + ExpectationWording.expected(checked);
        String but = checked.observed() == null ? ", but " : ", but saw ";
        faults.add(new Fault(expected + but + ExpectationWording.observed(checked)));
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
      if (side.failed() || (lostItsRounds(side) && !side.isMix())) {
        faults.add(problem(side));
      }
    }
    for (Comparison comparison : experiment.comparisons()) {
      if (!comparison.metric().equals(Metric.TIME)) {
        continue;
      }
      boolean reported =
          comparison.sides().stream().anyMatch(side -> side.failed() || lostItsRounds(side))
              || comparison.experiment().failure() != null;
      if (comparison.answers().status() == AnswerCheck.Status.DIFFERENT) {
        faults.add(mismatch(comparison));
      } else if (comparison.verdict() == Verdict.INVALID && !reported) {
        faults.add(new Fault(Wording.sentence(comparison)));
      }
    }
    // A case is left out of the rounds for another's fault, or else that is a fault by itself.
    for (ComparisonSide side : experiment.sides()) {
      if (faults.isEmpty() && side.wasNeverTimed()) {
        faults.add(problem(side));
      }
    }
    return faults;
  }

  private static Optional<Fault> emptyRequests(JudgedExperiment experiment) {
    List<ComparisonSide> empty =
        experiment.sides().stream().filter(side -> side.findsNothing() && !side.isMix()).toList();
    if (empty.isEmpty()) {
      return Optional.empty();
    }
    List<String> names = empty.stream().map(Wording::request).distinct().toList();
    String heading =
        names.size() == 1
            ? "This request finds nothing, and was not timed: "
            : "These requests find nothing, and were not timed: ";
    Set<String> causes = new LinkedHashSet<>();
    empty.forEach(side -> causes.add(requireNonNull(side.measurement().problem()).message()));
    return Optional.of(
        new Fault(heading + String.join(", ", names) + ".\n" + String.join("\n", causes)));
  }

  private static Fault mismatch(Comparison comparison) {
    AnswerCheck answers = comparison.answers();
    String variant = comparison.variant().name() + " (variant)";
    String baseline = comparison.baseline().name() + " (baseline)";
    String request = Wording.request(comparison.variant());
    String message =
        "The answers differ between " + variant + " and " + baseline + " on " + request;
    return new Fault(
        Wording.join(". ", message, String.join("; ", answers.notes())),
        answers.differences().stream().limit(MAX_DIFFERENCES).toList());
  }

  private static Fault problem(ComparisonSide side) {
    return new Fault("On " + Wording.request(side) + ", " + side.problem().orElseThrow());
  }

  private static boolean lostItsRounds(ComparisonSide side) {
    return side.wasNeverTimed() && side.rounds().planned() > 0;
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
    return Stream.of(
            Verdict.ERRORS,
            Verdict.SATURATED,
            Verdict.INCONCLUSIVE,
            Verdict.EQUIVALENT,
            Verdict.REFUSED)
        .flatMap(
            verdict -> with(experiment, verdict).min(nearest.thenComparing(LARGEST_FIRST)).stream())
        .toList();
  }

  private static Stream<Comparison> largestPerPair(JudgedExperiment experiment, Verdict verdict) {
    Map<List<?>, Comparison> largest = new LinkedHashMap<>();
    for (Comparison each : with(experiment, verdict).sorted(SERVERS_FIRST).toList()) {
      largest.putIfAbsent(List.of(each.pair(), each.metric()), each);
    }
    return largest.values().stream();
  }

  private static Stream<Comparison> with(JudgedExperiment experiment, Verdict verdict) {
    return experiment.comparisons().stream()
        .filter(each -> each.verdict() == verdict && !each.isTooEmpty());
  }

  public static List<String> notes(JudgedExperiment experiment) {
    Set<String> notes = new LinkedHashSet<>();
    experiment.points().forEach(point -> notes.addAll(point.notes()));
    for (ExperimentRun point : experiment.points()) {
      String busy = ConditionWording.hostLoad(point);
      if (!busy.isEmpty()) {
        notes.add(busy);
      }
    }
    EmptyWording.advice(experiment).ifPresent(notes::add);
    notes.addAll(LoadWording.notes(experiment));
    notes.addAll(rankings(experiment));
    notes.addAll(MethodWording.indexBuilds(experiment));
    return List.copyOf(notes);
  }

  /** A sentence for each request that a variant ranks differently from its baseline. */
  static List<String> rankings(JudgedExperiment experiment) {
    List<String> sentences = new ArrayList<>();
    for (ComparisonSide side : experiment.sides()) {
      for (Map.Entry<String, AnswerCheck> check : side.measurement().answers().entrySet()) {
        if (check.getValue().status() == AnswerCheck.Status.SIMILAR && !side.isMix()) {
          String hits = side.name() + " ranks the hits of " + Wording.request(side);
          String overlap = Wording.overlap(check.getValue());
          sentences.add(hits + " differently from " + check.getKey() + ": " + overlap + ".");
        }
      }
    }
    return sentences;
  }
}
