package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sampling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A variant against one of its baselines, on one request and by one metric. */
public record Comparison(Side variant, Side baseline, Outcome outcome) {

  private static final AnswerCheck UNCHECKED =
      new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of());
  private static final Comparator<AnswerCheck> WORST_FIRST =
      Comparator.comparing(AnswerCheck::status)
          .thenComparing(AnswerCheck::mayDiffer)
          .thenComparingDouble(check -> requireNonNullElse(check.overlap(), 1.0));

  /** What is compared. A gate compares only the gated metrics. */
  static List<Pair> pairs(ExperimentRun experiment, boolean gate) {
    List<Side> sides = Side.all(experiment);
    List<Pair> pairs = new ArrayList<>();
    for (Side variant : sides) {
      for (String baseline : variant.setup().baselines()) {
        for (Metric metric : variant.requestRun().metrics()) {
          if (metric.use() == Metric.Use.GATED || (metric.use() == Metric.Use.COMPARED && !gate)) {
            sides.stream()
                .filter(
                    side ->
                        side.request().equals(variant.request()) && side.name().equals(baseline))
                .forEach(side -> pairs.add(new Pair(variant, side, metric)));
          }
        }
      }
    }
    return pairs;
  }

  record Pair(Side variant, Side baseline, Metric metric) {
    Comparison judge(double confidence, boolean quick, JudgingRules rules) {
      // Only a measurement with no samples may lack its sampling, and it gets no interval.
      Sampling sampling =
          variant.measurement().sampling().getOrDefault(baseline.name(), Sampling.NO_RESTART);
      Basis basis = new Basis(metric, sampling, confidence, variant.margin(), quick);
      return new Comparison(variant, baseline, outcome(variant, baseline, basis, rules));
    }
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
      if (side.timedSamples().isEmpty()) {
        return Outcome.without(Verdict.INVALID, side.name() + " has no timed calls", basis);
      }
    }
    Metric metric = basis.metric();
    List<String> saturated = sides.stream().filter(Side::saturated).map(Side::name).toList();
    // Leaving out only the saturated rounds would drop those in which a side was slowest.
    if (!saturated.isEmpty() && metric.unit() != Metric.Unit.PER_SECOND && !rules.format1()) {
      return Outcome.without(
          Verdict.SATURATED, String.join(" and ", saturated) + " did not hold the rate", basis);
    }
    if (!variant.allPositive(metric) || !baseline.allPositive(metric)) {
      return Outcome.without(Verdict.INCONCLUSIVE, metric.label() + " was 0 in some rounds", basis);
    }
    return basis.sampling() == Sampling.UNPAIRED
        ? Outcome.unpaired(variant.values(metric), baseline.values(metric), basis)
        : Outcome.of(logRatios(variant, baseline, basis).values(), basis);
  }

  /** ln(variant / baseline) by round or by launch, negated where more is better. */
  static Map<Integer, Double> logRatios(Side variant, Side baseline, Basis basis) {
    Metric metric = basis.metric();
    int sign = metric.unit() == Metric.Unit.PER_SECOND ? -1 : 1;
    Map<Integer, Double> byRound = new HashMap<>();
    baseline.samples(metric).forEach(sample -> byRound.put(sample.round(), sample.value(metric)));
    ToDoubleFunction<Sample> logRatio =
        sample ->
            sign * Math.log(sample.value(metric) / requireNonNull(byRound.get(sample.round())));
    return variant.samples(metric).stream()
        .filter(sample -> byRound.containsKey(sample.round()))
        .collect(
            Collectors.groupingBy(
                basis.sampling() == Sampling.RESTARTS ? Sample::launch : Sample::round,
                TreeMap::new,
                Collectors.averagingDouble(logRatio)));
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
