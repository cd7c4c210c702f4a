package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.JudgingRules.EarlierRule;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.RatioEstimate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A variant against one of its baselines, on one request and by one metric. */
public record Comparison(
    ComparisonSide variant, ComparisonSide baseline, ComparisonOutcome outcome) {
  private static final AnswerCheck UNCHECKED =
      new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of());
  private static final Comparator<AnswerCheck> WORST_FIRST =
      Comparator.comparing(AnswerCheck::status)
          .thenComparing(AnswerCheck::mayDiffer)
          .thenComparingDouble(check -> requireNonNullElse(check.overlap(), 1.0));

  /** Ten calls are then slower than p99. */
  private static final int MIN_CALLS_FOR_TAIL = 1000;

  /** What is compared of one point's sides. A gate compares only the gated metrics. */
  static List<Pair> pairs(List<ComparisonSide> all, boolean gate) {
    List<Pair> pairs = new ArrayList<>();
    Map<String, List<ComparisonSide>> byRequest =
        all.stream()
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

    boolean decidesMix() {
      return variant.isMix() && metric.equals(variant.workload().decisiveMetric());
    }

    private boolean isCompared(boolean gate) {
      return switch (metric.use()) {
        case GATED -> true;
        case COMPARED, SECONDARY ->
            !gate && (decidesMix() || (hasEnough(variant) && hasEnough(baseline)));
        // A request with no verdict of its own must still be invalid if its answers differ.
        case SHOWN ->
            metric.equals(Metric.TIME)
                && !variant.isMix()
                && answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT;
      };
    }

    /** Of a metric that not every side has. */
    private boolean hasEnough(ComparisonSide side) {
      return metric.percent().isPresent()
          ? side.rounds().calls() >= MIN_CALLS_FOR_TAIL
          : !side.rounds().stored(metric).isEmpty();
    }

    Comparison judged(ComparisonSettings.Family family) {
      ComparisonSettings settings = ComparisonSettings.of(this, family);
      return new Comparison(
          variant,
          baseline,
          withoutRatio(settings, family.rules()).orElseGet(() -> ratio(settings)));
    }

    private Optional<ComparisonOutcome> withoutRatio(
        ComparisonSettings settings, JudgingRules rules) {
      BiFunction<Verdict, Function<ComparisonSide, Optional<String>>, Optional<ComparisonOutcome>>
          either =
              (verdict, cause) ->
                  Stream.of(variant, baseline)
                      .flatMap(side -> cause.apply(side).stream())
                      .findFirst()
                      .map(text -> ComparisonOutcome.without(verdict, text, settings));
      Failure failure = variant.experiment().failure();
      Verdict open = failure == null ? Verdict.INCONCLUSIVE : Verdict.UNFINISHED;
      return either
          .apply(Verdict.INVALID, side -> side.problem().filter(any -> side.failed()))
          .or(
              () ->
                  either.apply(
                      Verdict.EMPTY,
                      side -> when(side.findsNothing(), "the request finds nothing")))
          .or(
              () ->
                  either.apply(
                      Verdict.INVALID,
                      side ->
                          when(
                              answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT,
                              "the answers differ")))
          .or(
              () ->
                  either.apply(
                      Verdict.REFUSED, side -> side.problem().filter(any -> side.refused())))
          .or(
              () ->
                  either.apply(
                      Verdict.INVALID,
                      side ->
                          when(
                              failure != null && failure.kind() == Failure.Kind.REQUESTS,
                              "the experiment ended early")))
          .or(() -> either.apply(Verdict.INVALID, ComparisonSide::problem))
          .or(
              () ->
                  either.apply(
                      open,
                      side ->
                          side.rounds()
                              .whyNoHighestRate()
                              .map(clause -> side.name() + " " + clause)))
          .or(
              () ->
                  either.apply(
                      open,
                      side ->
                          when(
                              side.rounds().timed().isEmpty(),
                              failure == null
                                  ? "it is too rare: no round drew it"
                                  : "the experiment ended early")))
          .or(
              () ->
                  either.apply(
                      failure == null ? Verdict.SATURATED : open, side -> saturation(rules)))
          .or(() -> either.apply(open, side -> tooFewCalls(side, rules)));
    }

    private static Optional<String> when(boolean holds, String cause) {
      return Optional.of(cause).filter(any -> holds);
    }

    /** Leaving out only the saturated rounds would drop those in which a side was slowest. */
    private Optional<String> saturation(JudgingRules rules) {
      List<String> names =
          Stream.of(variant, baseline)
              .filter(ComparisonSide::saturated)
              .map(ComparisonSide::name)
              .toList();
      return when(
          !names.isEmpty()
              && metric.unit() != Metric.Unit.PER_SECOND
              && !rules.has(EarlierRule.SATURATED_TIMES_HAVE_RATIOS),
          String.join(" and ", names) + " did not hold the rate");
    }

    private Optional<String> tooFewCalls(ComparisonSide side, JudgingRules rules) {
      long needed = Percentile.minCalls(metric, rules.slowerCalls());
      long calls = side.rounds().calls();
      return when(
          calls < needed, metric.label() + " needs " + needed + " calls, and there were " + calls);
    }

    private ComparisonOutcome ratio(ComparisonSettings settings) {
      if (settings.sampling() == Sampling.UNPAIRED) {
        return ComparisonOutcome.unpaired(values(variant), values(baseline), settings);
      }
      Collection<RatioEstimate.Round> rounds =
          PairedRounds.of(variant, baseline, settings).logRatios().values();
      return rounds.stream().allMatch(round -> Double.isFinite(round.logRatio()))
          ? ComparisonOutcome.of(rounds, settings)
          : ComparisonOutcome.without(
              Verdict.INCONCLUSIVE, metric.label() + " was 0 in some rounds", settings);
    }

    private double[] values(ComparisonSide side) {
      return side.rounds().samples(metric).stream()
          .mapToDouble(sample -> sample.value(metric))
          .toArray();
    }
  }

  PairedRounds rounds() {
    return PairedRounds.of(variant, baseline, outcome.settings());
  }

  /** The answer check of a mix is the worst among its requests. */
  private static AnswerCheck answers(ComparisonSide variant, ComparisonSide baseline) {
    if (!variant.isMix()) {
      return variant.measurement().answers().getOrDefault(baseline.name(), UNCHECKED);
    }
    return variant.experiment().requests().stream()
        .filter(request -> request.workload().part() != WorkloadRun.Part.MIX)
        .flatMap(request -> request.measurement(variant.name()).stream())
        .filter(own -> own.problem() == null || own.problem().kind() != Problem.Kind.EMPTY)
        .map(own -> own.answers().getOrDefault(baseline.name(), UNCHECKED))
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

  public List<ComparisonSide> sides() {
    return List.of(variant, baseline);
  }

  /** Whether it compares the times of one search, which count towards a total. */
  boolean isSearchTime() {
    return metric().equals(Metric.TIME) && variant.part() == WorkloadRun.Part.SEARCHES;
  }

  /** The names of the variant and the baseline: a key for grouping. */
  public List<String> pair() {
    return List.of(variant.name(), baseline.name());
  }
}
