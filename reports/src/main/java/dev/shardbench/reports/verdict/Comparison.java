package dev.shardbench.reports.verdict;

import static dev.shardbench.reports.verdict.ComparisonOutcome.without;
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
import java.util.function.Predicate;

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
    Map<String, List<ComparisonSide>> byRequest = new LinkedHashMap<>();
    all.forEach(
        side -> byRequest.computeIfAbsent(side.request(), any -> new ArrayList<>()).add(side));
    for (List<ComparisonSide> sides : byRequest.values()) {
      for (ComparisonSide variant : sides) {
        for (String baseline : variant.variantRun().baselines()) {
          for (Metric metric : variant.requestRun().metrics()) {
            sides.stream()
                .filter(side -> side.name().equals(baseline))
                .forEach(side -> pairs.add(new Pair(variant, side, metric)));
          }
        }
      }
    }
    pairs.removeIf(pair -> !pair.isCompared(gate));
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
      return new Comparison(variant, baseline, outcome(settings, family.rules()));
    }

    /** Where several causes leave it without a ratio, the first one here is given. */
    private ComparisonOutcome outcome(ComparisonSettings settings, JudgingRules rules) {
      Failure failure = variant.experiment().failure();
      if (variant.failed() || baseline.failed()) {
        return without(Verdict.INVALID, problem(ComparisonSide::failed), settings);
      }
      if (variant.findsNothing() || baseline.findsNothing()) {
        return without(Verdict.EMPTY, "the request finds nothing", settings);
      }
      if (answers(variant, baseline).status() == AnswerCheck.Status.DIFFERENT) {
        return without(Verdict.INVALID, "the answers differ", settings);
      }
      if (variant.refused() || baseline.refused()) {
        return without(Verdict.REFUSED, problem(ComparisonSide::refused), settings);
      }
      if (failure != null && failure.kind() == Failure.Kind.REQUESTS) {
        return without(Verdict.INVALID, "the experiment ended early", settings);
      }
      if (variant.wasNeverTimed() || baseline.wasNeverTimed()) {
        return without(Verdict.INVALID, problem(ComparisonSide::wasNeverTimed), settings);
      }
      return outcomeOfRounds(settings, rules, failure != null);
    }

    /** That of the first side that has it. */
    private String problem(Predicate<ComparisonSide> hasIt) {
      return (hasIt.test(variant) ? variant : baseline).problem().orElseThrow();
    }

    private ComparisonOutcome outcomeOfRounds(
        ComparisonSettings settings, JudgingRules rules, boolean endedEarly) {
      List<ComparisonSide> sides = List.of(variant, baseline);
      Verdict open = endedEarly ? Verdict.UNFINISHED : Verdict.INCONCLUSIVE;
      for (ComparisonSide side : sides) {
        Optional<String> clause = side.rounds().whyNoHighestRate();
        if (clause.isPresent()) {
          return without(open, side.name() + " " + clause.get(), settings);
        }
      }
      if (ErrorComparison.of(variant, baseline).filter(ErrorComparison::spoilsTimes).isPresent()) {
        return without(
            endedEarly ? open : Verdict.ERRORS,
            "they fail different shares of their calls",
            settings);
      }
      if (variant.rounds().timed().isEmpty() || baseline.rounds().timed().isEmpty()) {
        String cause =
            endedEarly
                ? "the experiment ended early"
                : variant.errors().isPresent()
                    ? "no call of it was answered"
                    : "it is too rare: no round drew it";
        return without(open, cause, settings);
      }
      // Leaving out only the saturated rounds would drop those in which a side was slowest.
      List<String> saturated =
          sides.stream().filter(ComparisonSide::saturated).map(ComparisonSide::name).toList();
      if (!saturated.isEmpty()
          && metric.unit() != Metric.Unit.PER_SECOND
          && !rules.has(EarlierRule.SATURATED_TIMES_HAVE_RATIOS)) {
        String cause = String.join(" and ", saturated) + " did not hold the rate";
        return without(endedEarly ? open : Verdict.SATURATED, cause, settings);
      }
      long needed = Percentile.minCalls(metric, rules.slowerCalls());
      for (ComparisonSide side : sides) {
        long calls = side.rounds().calls();
        if (calls < needed) {
          return without(open, Percentile.tooFewCalls(metric, needed, calls), settings);
        }
      }
      return ratio(settings);
    }

    private ComparisonOutcome ratio(ComparisonSettings settings) {
      if (settings.sampling() == Sampling.UNPAIRED) {
        return ComparisonOutcome.unpaired(
            variant.rounds().sampleValues(metric),
            baseline.rounds().sampleValues(metric),
            settings);
      }
      Collection<RatioEstimate.Round> rounds =
          PairedRounds.of(variant, baseline, settings).logRatios().values();
      return rounds.stream().allMatch(round -> Double.isFinite(round.logRatio()))
          ? ComparisonOutcome.of(rounds, settings)
          : without(Verdict.INCONCLUSIVE, metric.label() + " was 0 in some rounds", settings);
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

  /** Two empty answers agree whatever was broken, so they check nothing. */
  public AnswerCheck answers() {
    AnswerCheck check = answers(variant, baseline);
    return isTooEmpty() && check.status() != AnswerCheck.Status.DIFFERENT
        ? new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, check.differences(), check.notes())
        : check;
  }

  /** Whether a side finds too little for it to support a recommendation, or to pass a gate. */
  public boolean isTooEmpty() {
    return variant.isTooEmpty() || baseline.isTooEmpty();
  }

  /** Of the two variants' whole mixes; empty unless the experiment counts failed calls. */
  public Optional<ErrorComparison> errors() {
    return ErrorComparison.of(variant, baseline);
  }

  public EmptyAnswers emptyAnswers() {
    return EmptyAnswers.of(sides().stream());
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
