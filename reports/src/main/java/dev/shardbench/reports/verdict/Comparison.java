package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A variant against one of its baselines, on one request and by one metric. */
public record Comparison(Side variant, Side baseline, Outcome outcome) {

  private static final AnswerCheck UNCHECKED =
      new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of());
  private static final Comparator<AnswerCheck> WORST_FIRST =
      Comparator.comparing(AnswerCheck::status)
          .thenComparing(AnswerCheck::mayDiffer)
          .thenComparingDouble(check -> requireNonNullElse(check.overlap(), 1.0));

  static Comparison judge(
      Side variant,
      Side baseline,
      Metric metric,
      double confidence,
      boolean quick,
      JudgingRules rules) {
    Basis basis =
        new Basis(metric, Sampling.of(variant, baseline), confidence, variant.margin(), quick);
    return new Comparison(variant, baseline, outcome(variant, baseline, basis, rules));
  }

  private static Outcome outcome(Side variant, Side baseline, Basis basis, JudgingRules rules) {
    List<Side> sides = List.of(variant, baseline);
    Optional<String> failed =
        sides.stream().filter(Side::failed).findFirst().flatMap(Side::problem);
    if (failed.isPresent()) {
      return Outcome.without(Verdict.INVALID, failed.get(), basis);
    }
    if (sides.stream().anyMatch(Side::findsNothing)) {
      return Outcome.without(Verdict.EMPTY, "the request finds nothing", basis);
    }
    if (answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT) {
      return Outcome.without(Verdict.INVALID, "the answers differ", basis);
    }
    Optional<String> refused =
        sides.stream().filter(Side::refused).findFirst().flatMap(Side::problem);
    if (refused.isPresent()) {
      return Outcome.without(Verdict.REFUSED, refused.get(), basis);
    }
    Failure failure = variant.experiment().failure();
    if (failure != null) {
      return Outcome.without(
          failure.kind() == Failure.Kind.REQUESTS ? Verdict.INVALID : Verdict.UNFINISHED,
          "the experiment ended early",
          basis);
    }
    for (Side side : sides) {
      if (side.timedRounds().isEmpty()) {
        return Outcome.without(Verdict.INVALID, side.name() + " has no timed calls", basis);
      }
    }
    List<String> saturated = sides.stream().filter(Side::saturated).map(Side::name).toList();
    // Leaving out only the saturated rounds would drop those in which a side was slowest.
    if (!saturated.isEmpty() && basis.metric() != Metric.THROUGHPUT && !rules.format1()) {
      return Outcome.without(
          Verdict.SATURATED, String.join(" and ", saturated) + " did not hold the rate", basis);
    }
    if (basis.sampling() == Sampling.UNPAIRED) {
      return Outcome.unpaired(variant.times(), baseline.times(), basis);
    }
    return Outcome.of(basis.sampling().samples(variant, baseline, basis.metric()).values(), basis);
  }

  /** A mix answers as well as the worst of its requests. */
  private static AnswerCheck answers(Side variant, Side baseline) {
    if (!variant.isMix()) {
      return variant.measurement().answers().getOrDefault(baseline.name(), UNCHECKED);
    }
    return Side.all(variant.experiment()).stream()
        .filter(side -> side.name().equals(variant.name()) && !side.isMix() && !side.findsNothing())
        .map(side -> answers(side, baseline))
        .min(WORST_FIRST)
        .orElse(UNCHECKED);
  }

  public AnswerCheck answers() {
    return answers(variant, baseline);
  }

  public ExperimentRun experiment() {
    return variant.experiment();
  }

  public String request() {
    return variant.request();
  }

  public Metric metric() {
    return outcome.metric();
  }

  public Verdict verdict() {
    return outcome.verdict();
  }

  /** The names of the variant and the baseline: a key for grouping. */
  public List<String> pair() {
    return List.of(variant.name(), baseline.name());
  }
}
