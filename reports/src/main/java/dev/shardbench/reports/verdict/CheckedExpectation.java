package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expectation and its result.
 *
 * @param observed the counter, whose ends equal its value, the time ratio, or the metric's value
 * @param remark what was seen where there is no number to show, or what is not ruled out
 */
public record CheckedExpectation(
    ExperimentRun experiment,
    Expectation expectation,
    Result result,
    @Nullable RatioInterval observed,
    String remark) {

  public enum Result {
    FAILED,
    UNDECIDED,
    /** What was timed in a quick run, whose times mean little. */
    SKIPPED,
    HELD;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static CheckedExpectation check(
      ExperimentRun experiment,
      Expectation expectation,
      List<ComparisonSide> sides,
      List<Comparison> comparisons,
      RunRecord run) {
    if (expectation.needsTiming()
        && run.quick()
        && !run.rules().has(JudgingRules.EarlierRule.QUICK_TIMES_ARE_JUDGED)) {
      return new CheckedExpectation(
          experiment, expectation, Result.SKIPPED, null, "not judged with --quick");
    }
    return new Checker(experiment, expectation).check(sides, comparisons);
  }

  /**
   * The same for the full size. A limit that is missed at a smaller size is taken to be missed
   * there too.
   */
  CheckedExpectation at(Projection projection) {
    if (!(expectation instanceof Expectation.Limit limit)
        || !projection.full().projected()
        || result != Result.HELD) {
      return this;
    }
    Checker checker = new Checker(experiment, expectation);
    ComparisonSide side =
        projection.sides().stream().filter(checker::names).findFirst().orElseThrow();
    if (side.part() == WorkloadRun.Part.INDEXING || limit.metric().equals(Metric.ERROR_RATE)) {
      return this;
    }
    return projection
        .value(side, limit.metric())
        .filter(any -> limit.metric().percent().isEmpty())
        .map(value -> checker.limits(value, limit.atLeast(), limit.atMost()))
        .orElseGet(
            () ->
                checker.remark(
                    Result.UNDECIDED,
                    "it holds on the largest measured size, and cannot be projected from there"));
  }

  /**
   * Whether this gives status 4. A counter is undecided only for a cause that has its own status.
   */
  public boolean undecidedTimes() {
    return result == Result.UNDECIDED && expectation.needsTiming();
  }

  /** Whether more rounds of this side could decide the limit. */
  static boolean needsRounds(Expectation.Limit limit, ComparisonSide side) {
    return !side.saturated()
        && !side.isTooEmpty()
        && !side.rounds().lacksHighestRate()
        && new Checker(side.experiment(), limit).limit(limit, side).result() == Result.UNDECIDED;
  }

  private static Result against(
      RatioInterval seen, @Nullable Double atLeast, @Nullable Double atMost) {
    double min = atLeast == null ? Double.NEGATIVE_INFINITY : atLeast;
    double max = atMost == null ? Double.POSITIVE_INFINITY : atMost;
    if (seen.low() > max || seen.high() < min) {
      return Result.FAILED;
    }
    return seen.low() >= min && seen.high() <= max ? Result.HELD : Result.UNDECIDED;
  }

  /** Whether this interval would decide each time ratio that is expected of the comparison. */
  static boolean decidedBy(Comparison comparison, RatioInterval interval) {
    for (Expectation each : comparison.experiment().expectations()) {
      if (each instanceof Expectation.TimeRatio ratio
          && isAbout(ratio, comparison)
          && against(interval, ratio.atLeast(), ratio.atMost()) == Result.UNDECIDED) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAbout(Expectation.TimeRatio ratio, Comparison comparison) {
    return comparison.metric().equals(Metric.TIME)
        && comparison.request().equals(ratio.request())
        && comparison
            .pair()
            .equals(List.of(ratio.variant(), baseline(ratio, comparison.variant())));
  }

  private static String baseline(Expectation.TimeRatio ratio, ComparisonSide side) {
    return ratio.baseline() != null
        ? ratio.baseline()
        : side.variantRun().baselines().stream().findFirst().orElse("a baseline");
  }

  private record Checker(ExperimentRun experiment, Expectation expectation) {
    CheckedExpectation check(List<ComparisonSide> sides, List<Comparison> comparisons) {
      ComparisonSide side = sides.stream().filter(this::names).findFirst().orElse(null);
      if (expectation instanceof Expectation.MayBeRefused) {
        return remark(Result.HELD, side != null && side.refused() ? "refused" : "not refused");
      }
      if (side == null) {
        return missing("the request did not run on this variant");
      }
      if (side.findsNothing()) {
        return remark(Result.UNDECIDED, "the request finds nothing");
      }
      if (side.isTooEmpty() && expectation.needsTiming()) {
        return remark(Result.UNDECIDED, "too many answers are empty");
      }
      if (side.refusedAsExpected()) {
        return remark(Result.UNDECIDED, "the request was refused");
      }
      if (expectation instanceof Expectation.Limit limit) {
        return limit(limit, side);
      }
      return expectation instanceof Expectation.Counter counter
          ? counter(counter, side)
          : timeRatio((Expectation.TimeRatio) expectation, side, comparisons);
    }

    private CheckedExpectation counter(Expectation.Counter counter, ComparisonSide side) {
      OptionalDouble found = side.counter(counter.name());
      if (found.isEmpty()) {
        Set<String> recorded = side.measurement().counters().keySet();
        String others = recorded.isEmpty() ? "" : "; these were: " + String.join(", ", recorded);
        return missing(counter.name() + " was not recorded" + others);
      }
      double value = found.getAsDouble();
      return limits(new RatioInterval(value, value, value), counter.atLeast(), counter.atMost());
    }

    private CheckedExpectation limit(Expectation.Limit limit, ComparisonSide side) {
      Metric metric = limit.metric();
      SideRounds rounds = side.rounds();
      if (experiment.failure() != null || side.problem().isPresent()) {
        return remark(Result.UNDECIDED, "the request was not timed to the end");
      }
      if (metric.equals(Metric.ERROR_RATE)) {
        return side.errors()
            .map(errors -> errorRate(errors, limit))
            .orElseGet(() -> remark(Result.UNDECIDED, "no call of it was made"));
      }
      if (metric.equals(Metric.HIGHEST_RATE) && limit.atLeast() != null && rounds.atNoRate() > 0) {
        return remark(Result.FAILED, side.name() + " " + rounds.noRate());
      }
      if (metric.equals(Metric.HIGHEST_RATE) && rounds.whyNoHighestRate().isPresent()) {
        return remark(Result.UNDECIDED, side.name() + " " + rounds.whyNoHighestRate().get());
      }
      if (rounds.timed().isEmpty()) {
        return remark(Result.UNDECIDED, "no call of it was timed");
      }
      Optional<Percentile> ofFewCalls =
          rounds.percentile(metric).filter(any -> side.value(metric).isEmpty());
      if (ofFewCalls.isPresent()) {
        // Too few calls can still show that it is over a limit.
        CheckedExpectation checked =
            limit(limit, side.with(Map.of(metric.name(), ofFewCalls.get().nanos())));
        long calls = ofFewCalls.get().all().getTotalCount();
        String tooFew = Percentile.tooFewCalls(metric, SideRounds.minCalls(metric), calls);
        return checked.result() == Result.FAILED ? checked : remark(Result.UNDECIDED, tooFew);
      }
      double value = side.value(metric).orElse(Double.NaN);
      if (Double.isNaN(value)) {
        return missing(metric.label() + " was not recorded");
      }
      if (side.saturated() && (metric.equals(Metric.TIME) || metric.percent().isPresent())) {
        // A longer block would only have had longer latencies.
        boolean broken =
            !side.limitedByDriver() && limit.atMost() != null && value > limit.atMost();
        return remark(
            broken ? Result.FAILED : Result.UNDECIDED, side.name() + " did not hold the rate");
      }
      return SideInterval.of(side, metric)
          .map(seen -> limits(seen, limit.atLeast(), limit.atMost()))
          .orElseGet(() -> remark(Result.UNDECIDED, "an interval needs two rounds"));
    }

    /** No interval shows a rate of 0, so that limit is on the count. */
    private CheckedExpectation errorRate(ErrorRate errors, Expectation.Limit limit) {
      if (Objects.equals(limit.atMost(), 0.0)) {
        return new CheckedExpectation(
            experiment,
            expectation,
            errors.failed() == 0 ? Result.HELD : Result.FAILED,
            errors.share(),
            "");
      }
      return errors.rounds() < 2
          ? remark(Result.UNDECIDED, "an interval needs two rounds")
          : limits(errors.share(), limit.atLeast(), limit.atMost());
    }

    private CheckedExpectation timeRatio(
        Expectation.TimeRatio ratio, ComparisonSide side, List<Comparison> comparisons) {
      for (Comparison comparison : comparisons) {
        if (isAbout(ratio, comparison)) {
          RatioInterval interval = comparison.outcome().interval();
          if (experiment.failure() != null) {
            return remark(Result.UNDECIDED, "the experiment ended early");
          }
          return interval == null
              ? remark(Result.UNDECIDED, comparison.outcome().cause())
              : limits(interval, ratio.atLeast(), ratio.atMost());
        }
      }
      return missing("the request was not compared with " + baseline(ratio, side));
    }

    private CheckedExpectation limits(
        RatioInterval seen, @Nullable Double atLeast, @Nullable Double atMost) {
      Result result = against(seen, atLeast, atMost);
      String remark =
          (expectation instanceof Expectation.Limit ? "a value " : "a ratio ")
              + (atMost != null && seen.high() > atMost ? "above" : "below")
              + " the limit is not ruled out";
      return new CheckedExpectation(
          experiment, expectation, result, seen, result == Result.UNDECIDED ? remark : "");
    }

    private CheckedExpectation missing(String what) {
      return experiment.failure() == null
          ? remark(Result.FAILED, what)
          : remark(Result.UNDECIDED, "the experiment ended early");
    }

    private CheckedExpectation remark(Result result, String remark) {
      return new CheckedExpectation(experiment, expectation, result, null, remark);
    }

    private boolean names(ComparisonSide side) {
      return side.request().equals(expectation.request())
          && side.name().equals(expectation.variant());
    }
  }
}
