package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Workload;
import dev.shardbench.reports.statistics.Interval;
import dev.shardbench.reports.statistics.LogRatios;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules by which times pass or fail a gate, in each of its two stages. */
public record TimedGate(GateTerms.Timed terms) {

  /**
   * Compares what has been timed of an experiment so far.
   *
   * @param comparisons in the whole run, for which the intervals are widened
   */
  public static List<Comparison> compare(ExperimentRun experiment, int comparisons) {
    double confidence = LogRatios.confidence(comparisons);
    return JudgedExperiment.pairs(experiment).stream()
        .map(
            pair ->
                Comparison.judge(pair.variant(), pair.baseline(), pair.metric(), confidence, false))
        .toList();
  }

  /**
   * Whether the first stage leaves this in doubt. One that it clears cannot fail {@link #check}.
   */
  public boolean needsSecondStage(Comparison comparison) {
    Interval interval = comparison.outcome().interval();
    return interval != null && (interval.high() > limit(comparison) || check(comparison).failed());
  }

  public GateCheck check(Comparison comparison) {
    Workload workload = comparison.variant().workload();
    GateCheck.Result result = result(comparison);
    String reason =
        result == GateCheck.Result.ACCEPTED
            ? slowdownAccepted(comparison).orElseThrow().reason()
            : null;
    return new GateCheck(workload, result, comparison, List.of(), reason);
  }

  private GateCheck.Result result(Comparison comparison) {
    Verdict verdict = comparison.verdict();
    Interval interval = comparison.outcome().interval();
    if (interval == null) {
      return verdict == Verdict.REFUSED ? GateCheck.Result.PASSED : GateCheck.Result.FAILED;
    }
    if (verdict == Verdict.SLOWER && interval.ratio() > 1 + comparison.outcome().basis().margin()) {
      return interval.ratio() > limit(comparison)
          ? GateCheck.Result.FAILED
          : GateCheck.Result.ACCEPTED;
    }
    if (verdict == Verdict.INCONCLUSIVE && terms.strict()) {
      return GateCheck.Result.FAILED;
    }
    return interval.high() > limit(comparison)
        ? GateCheck.Result.UNDECIDED
        : GateCheck.Result.PASSED;
  }

  /** The largest ratio that does not fail. */
  private double limit(Comparison comparison) {
    return Math.max(
        1 + comparison.outcome().basis().margin(),
        slowdownAccepted(comparison).map(Acceptance::upTo).orElse(1.0));
  }

  private Optional<Acceptance> slowdownAccepted(Comparison comparison) {
    return terms.accepted().stream()
        .filter(each -> each.upTo() != null && each.covers(comparison.variant().workload()))
        .max(Comparator.comparingDouble(each -> requireNonNull(each.upTo())));
  }

  Stream<GateCheck> checks(List<JudgedExperiment> experiments) {
    return Stream.of(
            experiments.stream().flatMap(each -> each.comparisons().stream()).map(this::check),
            terms.onlyInBase().stream().map(each -> missing(each, "only the base has it")),
            terms.onlyInCandidate().stream()
                .map(each -> missing(each, "only the candidate has it")))
        .flatMap(checks -> checks);
  }

  private GateCheck missing(Workload workload, String difference) {
    String reason =
        terms.accepted().stream()
            .filter(each -> each.upTo() == null && each.covers(workload))
            .map(Acceptance::reason)
            .findFirst()
            .orElse(null);
    return new GateCheck(
        workload,
        reason == null ? GateCheck.Result.FAILED : GateCheck.Result.ACCEPTED,
        null,
        List.of(difference),
        reason);
  }
}
