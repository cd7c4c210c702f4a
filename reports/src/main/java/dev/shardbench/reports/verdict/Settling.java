package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.ComparisonState.Need;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says which of an experiment's comparisons are not settled yet, and what each one needs.
 *
 * @param gate its rules, if the run is a timed gate
 */
public record Settling(@Nullable TimedGate gate) {
  /** The deviation of fewer says little, whatever the interval allows. */
  private static final int MIN_ROUNDS = 6;

  /** For each launch or index build. */
  private static final int MIN_LATEST_ROUNDS = 4;

  /** So many rounds are tried before a launch or index build, if rounds alone could settle it. */
  private static final int MAX_LATEST_ROUNDS = 20;

  /** Where error rates differ. Blocks with events are long. */
  private static final int MIN_ROUNDS_FOR_ERRORS = 3;

  private static final int MAX_ROUNDS_FOR_CPU = 12;

  private static final int MIN_ROUNDS_AT_FULL_SIZE = 12;

  /** For times that have no ratio to settle. */
  private static final int ROUNDS_WITHOUT_RATIO = 10;

  /** Rounds go on until their own error is this share of what a launch or index build adds. */
  private static final double ROUND_ERROR_SHARE = 0.5;

  /**
   * An interval may be quoted at ±10%. One around a ratio of 3 or more may be wider, up to ±25%.
   */
  private static final double NARROW = Math.log(1.1);

  private static final double NARROW_FOR_LARGE_RATIOS = Math.log(1.25);

  /** All that is being measured. What is settled needs nothing. */
  public List<ComparisonState> states(ExperimentRun soFar) {
    List<ComparisonSide> sides = ComparisonSide.all(soFar);
    List<Comparison.Pair> pairs = Comparison.pairs(sides, gate != null);
    List<Comparison.Pair> main = pairs.stream().filter(pair -> !pair.isSecondary()).toList();
    List<Comparison.Pair> secondary = pairs.stream().filter(Comparison.Pair::isSecondary).toList();
    ComparisonSettings.Family family = family(main);
    List<ComparisonState> states = new ArrayList<>();
    Set<CaseName> compared = new HashSet<>();
    for (Comparison.Pair pair : main) {
      Comparison each = pair.judged(family);
      if (each.sides().stream().allMatch(Settling::isBeingTimed)
          && each.answers().status() != AnswerCheck.Status.DIFFERENT) {
        each.sides().forEach(side -> compared.add(side.caseName()));
        List<Need> needs = needs(each);
        RatioEstimate estimate = each.outcome().estimate();
        boolean settled =
            needs.isEmpty()
                && (estimate == null || soFar.fullSize() != null || settles(each, estimate));
        if (needs.isEmpty() && cpuNeedsRounds(each, secondary)) {
          needs = List.of(Need.ROUNDS);
        }
        // A rare request would take the whole budget, so only a gate waits for it.
        boolean waits = gate != null || !each.variant().rounds().isRare();
        needs = waits ? needs : List.of();
        states.add(state(each.variant(), each.baseline().name(), settled, needs));
      }
    }
    for (ComparisonSide side : sides.stream().filter(Settling::isBeingTimed).toList()) {
      if (!compared.contains(side.caseName())) {
        List<Need> needs = needsAlone(side);
        states.add(state(side, null, needs.isEmpty(), needs));
      }
      if (hasUndecidedLimit(side)) {
        states.add(state(side, null, false, List.of(Need.ROUNDS)));
      }
    }
    return states;
  }

  private static ComparisonState state(
      ComparisonSide side, @Nullable String baseline, boolean settled, List<Need> needs) {
    return new ComparisonState(side.request(), side.name(), baseline, settled, needs);
  }

  /** Whatever became of its rounds so far. */
  private static boolean isBeingTimed(ComparisonSide side) {
    return side.measurement().problem() == null && side.rounds().planned() > 0;
  }

  private ComparisonSettings.Family family(List<Comparison.Pair> pairs) {
    return ComparisonSettings.Family.of(pairs, gate != null, false, JudgingRules.current(false));
  }

  /** A secondary verdict gets only a few rounds of its own, and no launch or index build. */
  private boolean cpuNeedsRounds(Comparison time, List<Comparison.Pair> secondary) {
    return time.metric().equals(Metric.TIME)
        && time.outcome().interval() != null
        && time.outcome().samples() < MAX_ROUNDS_FOR_CPU
        && secondary.stream()
            .filter(pair -> pair.metric().equals(Metric.CPU))
            .filter(pair -> pair.variant().caseName().equals(time.variant().caseName()))
            .filter(pair -> pair.baseline().name().equals(time.baseline().name()))
            .anyMatch(pair -> pair.judged(family(secondary)).verdict() == Verdict.INCONCLUSIVE);
  }

  private static boolean hasUndecidedLimit(ComparisonSide side) {
    return side.experiment().expectations().stream()
        .anyMatch(
            each ->
                each instanceof Expectation.Limit limit
                    && limit.request().equals(side.request())
                    && limit.variant().equals(side.name())
                    && CheckedExpectation.needsRounds(limit, side));
  }

  private static List<Need> needsAlone(ComparisonSide side) {
    List<Sample> samples = side.measurement().samples();
    int launch = samples.get(samples.size() - 1).launch();
    if (side.measurement().timer() != Timer.FORK) {
      // A round of the search for the highest rate has several blocks.
      boolean searched = side.requestRun().metrics().get(0).use() == Metric.Use.SHOWN;
      return samples.size() < (searched ? MIN_ROUNDS : ROUNDS_WITHOUT_RATIO)
          ? List.of(Need.ROUNDS)
          : List.of();
    }
    if (samples.stream().filter(each -> each.launch() == launch).count() < MIN_LATEST_ROUNDS) {
      return List.of(Need.ROUNDS);
    }
    return samples.stream().map(Sample::launch).distinct().count() < ComparisonState.MIN_LAUNCHES
        ? List.of(Need.LAUNCH)
        : List.of();
  }

  private List<Need> needs(Comparison comparison) {
    if (comparison.verdict() == Verdict.ERRORS) {
      ErrorComparison errors = comparison.errors().orElseThrow();
      return errors.differs() && errors.variant().rounds() >= MIN_ROUNDS_FOR_ERRORS
          ? List.of()
          : List.of(Need.ROUNDS);
    }
    FullSize full = comparison.experiment().fullSize();
    if (full != null && Projection.grows(comparison)) {
      return needsAtFullSize(comparison, full);
    }
    RatioEstimate estimate = comparison.outcome().estimate();
    if (estimate == null) {
      boolean needsCalls =
          comparison.verdict() == Verdict.INCONCLUSIVE && comparison.metric().percent().isPresent();
      return needsCalls ? List.of(Need.ROUNDS) : needsAlone(comparison.variant());
    }
    if (estimate.latestRounds() < MIN_LATEST_ROUNDS) {
      return List.of(Need.ROUNDS);
    }
    if (comparison.outcome().interval() == null) {
      return List.of(Need.LAUNCH);
    }
    if (estimate.rounds().count() < MIN_ROUNDS) {
      return List.of(Need.ROUNDS);
    }
    return settles(comparison, estimate) ? List.of() : remedies(comparison, estimate);
  }

  /** Most of a projection's interval is the choice of curve, which no index build narrows. */
  private static List<Need> needsAtFullSize(Comparison comparison, FullSize full) {
    return SizeSeries.of(full, comparison.variant(), comparison.baseline(), comparison.metric())
        .filter(series -> series.rounds() < MIN_ROUNDS_AT_FULL_SIZE || !series.isPrecise())
        .map(series -> List.of(Need.ROUNDS))
        .orElse(List.of());
  }

  /**
   * Rounds are cheap, so they come first. An index build comes up only if it is the largest noise
   * left.
   */
  private List<Need> remedies(Comparison comparison, RatioEstimate estimate) {
    RatioEstimate.Level launches = estimate.launches();
    RatioEstimate.Level builds = estimate.builds();
    double shared =
        launches.spread() > 0
            ? launches.spread()
            : Math.max(builds.spread(), estimate.servers().spread());
    double roundError = estimate.rounds().spread() / Math.sqrt(estimate.latestRounds());
    double confidence = comparison.outcome().settings().confidence();
    RatioEstimate afterRounds = estimate.withoutRoundNoise();
    boolean roundsMaySettle = settles(comparison, afterRounds);
    if (roundError >= ROUND_ERROR_SHARE * shared
        || (roundsMaySettle && estimate.latestRounds() < MAX_LATEST_ROUNDS)) {
      return List.of(Need.ROUNDS);
    }
    List<Need> needs = new ArrayList<>();
    if (builds.halfWidth(confidence)
        > Math.max(launches.halfWidth(confidence), estimate.servers().halfWidth(confidence))) {
      needs.add(Need.INDEX_BUILD);
    }
    if (launches.spread() > 0
        && (needs.isEmpty() || settles(comparison, afterRounds.withoutLaunchNoise()))) {
      needs.add(Need.LAUNCH);
    }
    if (roundsMaySettle) {
      needs.add(Need.ROUNDS);
    }
    return needs;
  }

  private boolean settles(Comparison comparison, RatioEstimate estimate) {
    ComparisonSettings settings = comparison.outcome().settings();
    RatioInterval interval = estimate.interval(settings.confidence());
    boolean decided =
        gate == null
            ? Verdict.of(interval, settings.margin()) != Verdict.INCONCLUSIVE
                && CheckedExpectation.decidedBy(comparison, interval)
            : gate.decides(comparison, estimate);
    double allowed = Math.min(NARROW_FOR_LARGE_RATIOS, Math.abs(estimate.logRatio()) / 10);
    return decided && interval.halfWidth() <= Math.max(NARROW, allowed);
  }
}
