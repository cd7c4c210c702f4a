package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import java.util.List;
import java.util.Optional;

/** A variant against one of its baselines, on one request. */
public record Comparison(Side variant, Side baseline, Outcome outcome) {

  static Comparison judge(Side variant, Side baseline, double confidence) {
    return new Comparison(variant, baseline, outcome(variant, baseline, confidence));
  }

  private static Outcome outcome(Side variant, Side baseline, double confidence) {
    Sampling sampling = Sampling.of(variant, baseline);
    List<Side> sides = List.of(variant, baseline);
    Optional<String> failed =
        sides.stream().filter(Side::failed).findFirst().flatMap(Side::problem);
    if (failed.isPresent()) {
      return Outcome.without(Verdict.INVALID, failed.get(), sampling);
    }
    if (answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT) {
      return Outcome.without(Verdict.INVALID, "the answers differ", sampling);
    }
    Optional<String> refused =
        sides.stream().filter(Side::refused).findFirst().flatMap(Side::problem);
    if (refused.isPresent()) {
      return Outcome.without(Verdict.REFUSED, refused.get(), sampling);
    }
    Failure failure = variant.experiment().failure();
    if (failure != null) {
      return Outcome.without(
          failure.kind() == Failure.Kind.REQUESTS ? Verdict.INVALID : Verdict.UNFINISHED,
          "the experiment ended early",
          sampling);
    }
    for (Side side : sides) {
      if (side.timedRounds().isEmpty()) {
        return Outcome.without(Verdict.INVALID, side.name() + " has no timed calls", sampling);
      }
    }
    return Outcome.of(
        sampling.samples(variant, baseline).values(),
        sampling,
        confidence,
        variant.experiment().margin());
  }

  private static AnswerCheck answers(Side variant, Side baseline) {
    return variant
        .measurement()
        .answers()
        .getOrDefault(
            baseline.name(), new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of()));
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

  public Verdict verdict() {
    return outcome.verdict();
  }

  /** The names of the variant and the baseline: a key for grouping. */
  public List<String> pair() {
    return List.of(variant.name(), baseline.name());
  }
}
