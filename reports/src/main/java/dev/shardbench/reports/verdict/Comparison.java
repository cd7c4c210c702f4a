package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A variant against one of its baselines, on one request and by one metric. */
public record Comparison(Side variant, Side baseline, Outcome outcome) {

  static Comparison judge(
      Side variant, Side baseline, Metric metric, double confidence, boolean quick) {
    Basis basis =
        new Basis(metric, Sampling.of(variant, baseline), confidence, variant.margin(), quick);
    return new Comparison(variant, baseline, outcome(variant, baseline, basis));
  }

  private static Outcome outcome(Side variant, Side baseline, Basis basis) {
    List<Side> sides = List.of(variant, baseline);
    Optional<String> failed =
        sides.stream().filter(Side::failed).findFirst().flatMap(Side::problem);
    if (failed.isPresent()) {
      return Outcome.without(Verdict.INVALID, failed.get(), basis);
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
    if (basis.sampling() == Sampling.UNPAIRED) {
      return Outcome.unpaired(variant.times(), baseline.times(), basis);
    }
    return Outcome.of(basis.sampling().samples(variant, baseline, basis.metric()).values(), basis);
  }

  private static AnswerCheck answers(Side variant, Side baseline) {
    AnswerCheck recorded = variant.measurement().answers().get(baseline.name());
    if (recorded != null) {
      return recorded;
    }
    AnswerCheck.Status status =
        variant.isMix() ? statusOfMix(variant, baseline) : AnswerCheck.Status.NOT_CHECKED;
    return new AnswerCheck(status, List.of(), List.of());
  }

  /** A mix answers as well as the worst of its requests. */
  private static AnswerCheck.Status statusOfMix(Side mix, Side baseline) {
    Set<AnswerCheck.Status> seen =
        Side.all(mix.experiment()).stream()
            .filter(side -> side.name().equals(mix.name()) && !side.isMix())
            .map(side -> answers(side, baseline).status())
            .collect(Collectors.toSet());
    return Stream.of(
            AnswerCheck.Status.DIFFERENT, AnswerCheck.Status.NOT_CHECKED, AnswerCheck.Status.EQUAL)
        .filter(seen::contains)
        .findFirst()
        .orElse(AnswerCheck.Status.NOT_CHECKED);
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
