package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.GateCheck.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules by which times pass or fail a gate. */
public record TimedGate(GateTerms.Timed terms, JudgingRules rules) {

  /**
   * One saturated round can be a stall of the machine, so measuring until settled asks for more.
   */
  private static final int MIN_SATURATED_ROUNDS = 2;

  public GateCheck check(Comparison comparison) {
    if (rules.has(JudgingRules.EarlierRule.GATE_FOLLOWS_THE_VERDICT)) {
      return checkVerdict(comparison);
    }
    GateCheck check = checkTimes(comparison);
    List<String> seen = new ArrayList<>(check.differences());
    Result result = check.result();
    boolean answered =
        comparison.variant().measurement().problem() == null
            && comparison.baseline().measurement().problem() == null;
    if (answered
        && comparison.outcome().sampling() != Sampling.UNPAIRED
        && comparison.answers().blocksGate()) {
      seen.add(GateCheck.whyUnchecked(comparison.isTooEmpty()));
      result = check.failed() ? Result.FAILED : Result.UNDECIDED;
    }
    if (result == Result.UNDECIDED && terms.strict()) {
      result = Result.FAILED;
    }
    return new GateCheck(check.caseName(), result, comparison, List.copyOf(seen), check.accepted());
  }

  private GateCheck checkTimes(Comparison comparison) {
    Verdict verdict = comparison.verdict();
    RatioInterval interval = verdict == Verdict.UNFINISHED ? null : comparison.outcome().interval();
    if (verdict == Verdict.INVALID) {
      return checked(comparison, Result.FAILED);
    }
    if (verdict == Verdict.REFUSED) {
      return checkRefusal(comparison);
    }
    ErrorComparison errors = comparison.errors().orElse(null);
    if (errors != null && errors.result() == ErrorComparison.Result.MORE) {
      return checked(
          comparison,
          Result.FAILED,
          errors.differsInMissingWrites()
              ? "only the candidate lacks acknowledged writes"
              : "the candidate fails more of its calls");
    }
    if (verdict == Verdict.ERRORS) {
      return undecided(comparison, comparison.outcome().cause(), "");
    }
    if (verdict != Verdict.UNFINISHED
        && (comparison.variant().saturated() || comparison.baseline().saturated())) {
      return checkSaturation(comparison);
    }
    if (interval != null && showsSlowdown(comparison.outcome(), limit(comparison))) {
      return checked(comparison, Result.FAILED);
    }
    if (interval == null || interval.high() > limit(comparison)) {
      String limit = limit(comparison) > margin(comparison) ? "what is accepted" : "the margin";
      String change = comparison.metric().unit() == Metric.Unit.BYTES ? "growth" : "a slowdown";
      return checked(
          comparison, Result.UNDECIDED, change + " beyond " + limit + " is not ruled out");
    }
    return checked(
        comparison, interval.high() > margin(comparison) ? Result.ACCEPTED : Result.PASSED);
  }

  /**
   * Whether 1 is ruled out, at the level that a failure needs, and the ratio is beyond the limit.
   */
  private static boolean showsSlowdown(ComparisonOutcome outcome, double limit) {
    RatioEstimate estimate = outcome.estimate();
    return estimate == null
        ? outcome.verdict() == Verdict.SLOWER && outcome.logRatio() > Math.log(limit)
        : showsSlowdown(estimate, outcome.settings(), limit);
  }

  private static boolean showsSlowdown(
      RatioEstimate estimate, ComparisonSettings settings, double limit) {
    RatioInterval strict = estimate.interval(settings.failureConfidence());
    return strict.low() > 1 && strict.ratio() > limit;
  }

  /** Whether a comparison with this estimate would pass or fail. */
  boolean decides(Comparison comparison, RatioEstimate estimate) {
    ComparisonSettings settings = comparison.outcome().settings();
    return showsSlowdown(estimate, settings, limit(comparison))
        || estimate.interval(settings.confidence()).high() <= limit(comparison);
  }

  /** Only an entry that names the request accepts its refusal. */
  private GateCheck checkRefusal(Comparison comparison) {
    if (comparison.baseline().refused()) {
      return checked(comparison, Result.PASSED);
    }
    CaseName workload = comparison.variant().caseName();
    Stream<Acceptance> named = absenceAccepted(workload).filter(each -> each.request() != null);
    return failedUnless(named, workload, comparison, "the base answered it");
  }

  private GateCheck checkSaturation(Comparison comparison) {
    ComparisonSide candidate = comparison.variant();
    ComparisonSide base = comparison.baseline();
    if (candidate.limitedByDriver() || base.limitedByDriver()) {
      return undecided(
          comparison, "the driver was the limit", ". Raise 'clients' or lower the rate");
    }
    if (!base.saturated()) {
      return comparison.outcome().settings().watched()
              && candidate.saturatedRounds() < MIN_SATURATED_ROUNDS
          ? undecided(comparison, "the candidate's server was saturated in one round", "")
          : checked(comparison, Result.FAILED, "only the candidate's server was saturated");
    }
    if (candidate.saturated()) {
      return undecided(comparison, "both servers were saturated", ". Lower the rate");
    }
    // One stall of the base does not show that the candidate is faster.
    return base.saturatedRounds() == base.mixSamples().size()
        ? checked(comparison, Result.PASSED, "only the base's server was saturated")
        : undecided(comparison, "the base's server was saturated in some rounds", "");
  }

  private GateCheck undecided(Comparison comparison, String cause, String advice) {
    return checked(
        comparison, Result.UNDECIDED, cause + ", so a slowdown is not ruled out" + advice);
  }

  private GateCheck checkVerdict(Comparison comparison) {
    Verdict verdict = comparison.verdict();
    RatioInterval interval = comparison.outcome().interval();
    if (interval == null) {
      return checked(comparison, verdict == Verdict.REFUSED ? Result.PASSED : Result.FAILED);
    }
    if (verdict == Verdict.SLOWER && interval.ratio() > margin(comparison)) {
      return checked(
          comparison, interval.ratio() > limit(comparison) ? Result.FAILED : Result.ACCEPTED);
    }
    if (verdict == Verdict.INCONCLUSIVE && terms.strict()) {
      return checked(comparison, Result.FAILED);
    }
    return checked(
        comparison, interval.high() > limit(comparison) ? Result.UNDECIDED : Result.PASSED);
  }

  private GateCheck checked(Comparison comparison, Result result, String... seen) {
    String reason =
        result == Result.ACCEPTED ? slowdownAccepted(comparison).orElseThrow().reason() : null;
    return new GateCheck(
        comparison.variant().caseName(), result, comparison, List.of(seen), reason);
  }

  /** The ratio at the margin's upper end. */
  private static double margin(Comparison comparison) {
    return 1 + comparison.outcome().settings().margin();
  }

  private Stream<Acceptance> absenceAccepted(CaseName workload) {
    return terms.accepted().stream().filter(each -> each.upTo() == null && each.covers(workload));
  }

  /** The largest ratio that does not fail. */
  private double limit(Comparison comparison) {
    return Math.max(
        margin(comparison), slowdownAccepted(comparison).map(Acceptance::upTo).orElse(1.0));
  }

  private Optional<Acceptance> slowdownAccepted(Comparison comparison) {
    return terms.accepted().stream()
        .filter(each -> each.upTo() != null && each.covers(comparison.variant().caseName()))
        .max(Comparator.comparingDouble(each -> requireNonNull(each.upTo())));
  }

  Stream<GateCheck> checks(List<JudgedExperiment> experiments) {
    List<GateCheck> checks = new ArrayList<>();
    experiments.forEach(each -> each.deciding().stream().map(this::check).forEach(checks::add));
    experiments.forEach(each -> checksOfAnswersAlone(each).forEach(checks::add));
    terms.onlyInBase().forEach(each -> checks.add(missing(each, "only the base has it")));
    terms.onlyInCandidate().forEach(each -> checks.add(missing(each, "only the candidate has it")));
    return checks.stream();
  }

  /** A case with no gated metric has no comparison, and its answers count all the same. */
  private Stream<GateCheck> checksOfAnswersAlone(JudgedExperiment experiment) {
    Set<CaseName> compared = new HashSet<>();
    experiment.comparisons().forEach(each -> compared.add(each.variant().caseName()));
    Result result = terms.strict() ? Result.FAILED : Result.UNDECIDED;
    Stream<ComparisonSide> alone =
        experiment.sides().stream()
            .filter(
                side ->
                    !side.variantRun().baselines().isEmpty()
                        && !compared.contains(side.caseName()));
    return GateCheck.unchecked(alone).entrySet().stream()
        .map(each -> new GateCheck(each.getKey(), result, null, List.of(each.getValue()), null));
  }

  private GateCheck missing(CaseName workload, String difference) {
    return failedUnless(absenceAccepted(workload), workload, null, difference);
  }

  private static GateCheck failedUnless(
      Stream<Acceptance> accepted,
      CaseName workload,
      @Nullable Comparison comparison,
      String difference) {
    String reason = accepted.map(Acceptance::reason).findFirst().orElse(null);
    Result result = reason == null ? Result.FAILED : Result.ACCEPTED;
    return new GateCheck(workload, result, comparison, List.of(difference), reason);
  }
}
