package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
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
    List<Pair> pairs = new ArrayList<>();
    Map<String, List<ComparisonSide>> byRequest =
        ComparisonSide.all(experiment).stream()
            .collect(
                Collectors.groupingBy(
                    ComparisonSide::request, LinkedHashMap::new, Collectors.toList()));
    for (List<ComparisonSide> sides : byRequest.values()) {
      for (ComparisonSide variant : sides) {
        for (String baseline : variant.variantRun().baselines()) {
          for (Metric metric : variant.requestRun().metrics()) {
            sides.stream()
                .filter(side -> side.name().equals(baseline))
                .map(side -> new Pair(variant, side, metric))
                .filter(pair -> pair.isCompared(gate))
                .forEach(pairs::add);
          }
        }
      }
    }
    return pairs;
  }

  record Pair(ComparisonSide variant, ComparisonSide baseline, Metric metric) {
    boolean isSecondary() {
      return metric.use() == Metric.Use.SECONDARY;
    }

    private boolean isCompared(boolean gate) {
      return switch (metric.use()) {
        case GATED -> true;
        case COMPARED, SECONDARY ->
            !gate && variant.canCompare(metric) && baseline.canCompare(metric);
        // A request with no verdict of its own must still be invalid if its answers differ.
        case SHOWN ->
            metric.is(Metric.TIME)
                && !variant.isMix()
                && answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT;
      };
    }
  }

  static List<Comparison> all(List<Pair> pairs, ComparisonSettings.Family family) {
    return pairs.stream()
        .map(
            pair ->
                new Comparison(
                    pair.variant(),
                    pair.baseline(),
                    outcome(
                        pair.variant(),
                        pair.baseline(),
                        ComparisonSettings.of(pair, family),
                        family.rules())))
        .toList();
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
    for (ComparisonSide side : sides) {
      if (side.lacksHighestRate()) {
        return ComparisonOutcome.without(
            Verdict.INCONCLUSIVE, side.name() + " " + side.whyNoHighestRate(), settings);
      }
    }
    List<String> saturated =
        sides.stream().filter(ComparisonSide::saturated).map(ComparisonSide::name).toList();
    // Leaving out only the saturated rounds would drop those in which a side was slowest.
    if (!saturated.isEmpty() && metric.unit() != Metric.Unit.PER_SECOND && !rules.format1()) {
      return ComparisonOutcome.without(
          Verdict.SATURATED, String.join(" and ", saturated) + " did not hold the rate", settings);
    }
    if (metric.percent().isEmpty()
        && !(variant.allPositive(metric) && baseline.allPositive(metric))) {
      return ComparisonOutcome.without(
          Verdict.INCONCLUSIVE, metric.label() + " was 0 in some rounds", settings);
    }
    return settings.sampling() == Sampling.UNPAIRED
        ? ComparisonOutcome.unpaired(variant.values(metric), baseline.values(metric), settings)
        : ComparisonOutcome.of(
            PairedRounds.of(variant, baseline, settings).logRatios().values(), settings);
  }

  PairedRounds rounds() {
    return PairedRounds.of(variant, baseline, outcome.settings());
  }

  /** A side's mean over the rounds that it shares with the other, so that the two compare. */
  public OptionalDouble value(ComparisonSide side) {
    if (outcome.estimate() == null || !metric().additive()) {
      return side.value(metric());
    }
    boolean isVariant = side.name().equals(variant.name());
    return rounds().all().stream()
        .mapToDouble(each -> (isVariant ? each.variant() : each.baseline()).value(metric()))
        .average();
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
