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
public record Comparison(
    ComparisonSide variant, ComparisonSide baseline, ComparisonOutcome outcome) {

  private static final AnswerCheck UNCHECKED =
      new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of());
  private static final Comparator<AnswerCheck> WORST_FIRST =
      Comparator.comparing(AnswerCheck::status)
          .thenComparing(AnswerCheck::mayDiffer)
          .thenComparingDouble(check -> requireNonNullElse(check.overlap(), 1.0));

  /** What is compared. A gate compares only the gated metrics. */
  static List<Pair> pairs(ExperimentRun experiment, boolean gate) {
    List<ComparisonSide> sides = ComparisonSide.all(experiment);
    List<Pair> pairs = new ArrayList<>();
    for (ComparisonSide variant : sides) {
      for (String baseline : variant.variantRun().baselines()) {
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

  record Pair(ComparisonSide variant, ComparisonSide baseline, Metric metric) {
    Comparison judge(double confidence, boolean quick, JudgingRules rules) {
      // Only a measurement with no samples may lack its sampling, and it gets no interval.
      Sampling sampling =
          variant.measurement().sampling().getOrDefault(baseline.name(), Sampling.NO_RESTART);
      ComparisonSettings settings =
          new ComparisonSettings(metric, sampling, confidence, variant.margin(), quick);
      return new Comparison(variant, baseline, outcome(variant, baseline, settings, rules));
    }
  }

  private static ComparisonOutcome outcome(
      ComparisonSide variant,
      ComparisonSide baseline,
      ComparisonSettings settings,
      JudgingRules rules) {
    List<ComparisonSide> sides = List.of(variant, baseline);
    Optional<String> failed =
        sides.stream().filter(ComparisonSide::failed).findFirst().flatMap(ComparisonSide::problem);
    if (failed.isPresent()) {
      return ComparisonOutcome.without(Verdict.INVALID, failed.get(), settings);
    }
    if (sides.stream().anyMatch(ComparisonSide::findsNothing)) {
      return ComparisonOutcome.without(Verdict.EMPTY, "the request finds nothing", settings);
    }
    if (answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT) {
      return ComparisonOutcome.without(Verdict.INVALID, "the answers differ", settings);
    }
    Optional<String> refused =
        sides.stream().filter(ComparisonSide::refused).findFirst().flatMap(ComparisonSide::problem);
    if (refused.isPresent()) {
      return ComparisonOutcome.without(Verdict.REFUSED, refused.get(), settings);
    }
    Failure failure = variant.experiment().failure();
    if (failure != null) {
      return ComparisonOutcome.without(
          failure.kind() == Failure.Kind.REQUESTS ? Verdict.INVALID : Verdict.UNFINISHED,
          "the experiment ended early",
          settings);
    }
    for (ComparisonSide side : sides) {
      if (side.timedSamples().isEmpty()) {
        return ComparisonOutcome.without(
            Verdict.INVALID, side.name() + " has no timed calls", settings);
      }
    }
    Metric metric = settings.metric();
    List<String> saturated =
        sides.stream().filter(ComparisonSide::saturated).map(ComparisonSide::name).toList();
    // Leaving out only the saturated rounds would drop those in which a side was slowest.
    if (!saturated.isEmpty() && metric.unit() != Metric.Unit.PER_SECOND && !rules.format1()) {
      return ComparisonOutcome.without(
          Verdict.SATURATED, String.join(" and ", saturated) + " did not hold the rate", settings);
    }
    if (!variant.allPositive(metric) || !baseline.allPositive(metric)) {
      return ComparisonOutcome.without(
          Verdict.INCONCLUSIVE, metric.label() + " was 0 in some rounds", settings);
    }
    return settings.sampling() == Sampling.UNPAIRED
        ? ComparisonOutcome.unpaired(variant.values(metric), baseline.values(metric), settings)
        : ComparisonOutcome.of(logRatios(variant, baseline, settings).values(), settings);
  }

  /** ln(variant / baseline) by round or by launch, negated where more is better. */
  static Map<Integer, Double> logRatios(
      ComparisonSide variant, ComparisonSide baseline, ComparisonSettings settings) {
    Metric metric = settings.metric();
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
                settings.sampling() == Sampling.RESTARTS ? Sample::launch : Sample::round,
                TreeMap::new,
                Collectors.averagingDouble(logRatio)));
  }

  /** The answer check of a mix is the worst among its requests. */
  private static AnswerCheck answers(ComparisonSide variant, ComparisonSide baseline) {
    if (!variant.isMix()) {
      return variant.measurement().answers().getOrDefault(baseline.name(), UNCHECKED);
    }
    return ComparisonSide.all(variant.experiment()).stream()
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
