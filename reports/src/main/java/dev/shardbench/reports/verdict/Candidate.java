package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One variant against one baseline, over all that was compared at one point of a sweep.
 *
 * @param decisive the comparisons that make its total: the mix under load, or else its searches'
 *     times, or else its indexing
 * @param all with the secondary ones
 * @param total on the total time of the decisive requests, each called as often as its weight
 */
public record Candidate(List<Comparison> decisive, List<Comparison> all, ComparisonOutcome total) {
  /** What the intervals say of choosing it over its baseline. */
  public enum Standing {
    BETTER,
    TRADE_OFF,
    UNKNOWN,
    INVALID,
    /** Its total differs, by less than the margin. */
    CLOSE,
    WORSE,
    SAME
  }

  /** Times come before the rest. */
  static final Comparator<Comparison> LARGEST_FIRST =
      Comparator.comparing((Comparison each) -> !each.metric().equals(Metric.TIME))
          .thenComparingDouble(each -> -Math.abs(each.outcome().logRatio()));

  /** With more of the traffic too empty to be evidence, the rest makes no total. */
  private static final double MAX_TOO_EMPTY = 0.5;

  /** {@code sum} gives the interval of the total time of several comparisons. */
  static Candidate of(List<Comparison> all, Function<List<Comparison>, RatioInterval> sum) {
    List<Comparison> main =
        all.stream()
            .filter(each -> each.metric().equals(each.variant().workload().decisiveMetric()))
            .toList();
    List<Comparison> usable =
        main.stream()
            .filter(each -> each.verdict() != Verdict.EMPTY && each.verdict() != Verdict.REFUSED)
            .filter(each -> !each.isTooEmpty())
            .toList();
    if (usable.isEmpty()) {
      usable = main.isEmpty() ? all : main;
    }
    WorkloadRun.Part first =
        Collections.min(usable.stream().map(each -> each.variant().part()).toList());
    List<Comparison> decisive =
        usable.stream()
            .filter(each -> each.variant().part() == first)
            .map(each -> each.verdict() == Verdict.SATURATED ? byThroughput(each, all) : each)
            .toList();
    return new Candidate(decisive, all, total(decisive, all, sum));
  }

  /** Where a side did not hold its rate, what it achieved decides, if that differs. */
  private static Comparison byThroughput(Comparison saturated, List<Comparison> all) {
    return all.stream()
        .filter(each -> each.request().equals(saturated.request()))
        .filter(each -> each.metric().equals(Metric.THROUGHPUT))
        .filter(each -> each.verdict() != Verdict.EQUIVALENT)
        .findFirst()
        .orElse(saturated);
  }

  private static ComparisonOutcome total(
      List<Comparison> decisive,
      List<Comparison> all,
      Function<List<Comparison>, RatioInterval> sum) {
    Optional<Comparison> invalid = invalid(all);
    if (invalid.isPresent()) {
      return invalid.get().outcome();
    }
    Stream<ComparisonSide> timed =
        all.stream()
            .filter(
                each ->
                    each.metric().equals(Metric.TIME)
                        && !each.variant().isMix()
                        && each.verdict() != Verdict.EMPTY)
            .flatMap(each -> each.sides().stream());
    if (decisive.get(0).isTooEmpty() || EmptyAnswers.of(timed).tooEmptyShare() > MAX_TOO_EMPTY) {
      return ComparisonOutcome.without(
          Verdict.EMPTY, "too many answers are empty", decisive.get(0).outcome().settings());
    }
    for (Comparison each : decisive) {
      if (each.outcome().interval() == null || decisive.size() == 1) {
        return each.outcome();
      }
    }
    int samples = decisive.stream().mapToInt(each -> each.outcome().samples()).min().orElseThrow();
    return ComparisonOutcome.of(sum.apply(decisive), samples, decisive.get(0).outcome().settings());
  }

  public ExperimentRun point() {
    return all.get(0).experiment();
  }

  public VariantRun variant() {
    return all.get(0).variant().variantRun();
  }

  public VariantRun baseline() {
    return all.get(0).baseline().variantRun();
  }

  /** The first comparison that leaves it with no verdict at all. */
  public Optional<Comparison> invalid() {
    return invalid(all);
  }

  private static Optional<Comparison> invalid(List<Comparison> all) {
    return all.stream().filter(each -> each.verdict() == Verdict.INVALID).findFirst();
  }

  /** What it wins by more than the margin, the largest first. */
  public List<Comparison> gains() {
    return with(Verdict.FASTER);
  }

  /** The same for what it loses. */
  public List<Comparison> costs() {
    return with(Verdict.SLOWER);
  }

  private List<Comparison> with(Verdict verdict) {
    return all.stream()
        .filter(each -> each.verdict() == verdict && each.outcome().isBeyondMargin())
        .filter(each -> !each.isTooEmpty())
        .sorted(LARGEST_FIRST)
        .toList();
  }

  /** The search with the largest ratio, of those that are slower. */
  public Optional<Comparison> worstSearch() {
    return costs().stream().filter(Comparison::isSearchTime).findFirst();
  }

  /** The request on which its hits differ most from the baseline's. */
  public Optional<Comparison> ranksDifferently() {
    return all.stream()
        .filter(each -> each.answers().status() == AnswerCheck.Status.SIMILAR)
        .filter(each -> requireNonNullElse(each.answers().overlap(), 1.0) < 1)
        .min(Comparator.comparingDouble(each -> requireNonNull(each.answers().overlap())));
  }

  /** A request that passed a limit on this side alone. */
  public Optional<Comparison> refusal(boolean ofVariant) {
    return all.stream()
        .filter(
            each -> each.variant().refused() == ofVariant && each.baseline().refused() != ofVariant)
        .findFirst();
  }

  /** Whether one search's gain can be set against another's loss. */
  public boolean isWeighted() {
    return point().hasWeights() || decisive.get(0).variant().isMix();
  }

  /** Whether its total is faster, by more than the margin. */
  public boolean winsInTotal() {
    return total.verdict() == Verdict.FASTER && total.isBeyondMargin();
  }

  /**
   * The gain that it could be chosen for, apart from its total: one whose whole interval is beyond
   * the margin.
   */
  public Optional<Comparison> clearGain() {
    Predicate<ComparisonOutcome> isClear =
        outcome ->
            requireNonNull(outcome.interval()).high() < 1 / (1 + outcome.settings().margin());
    return gains().stream()
        .filter(each -> counts(each) && isClear.test(each.outcome()))
        .findFirst();
  }

  /** A weighted total has weighed the searches already, and a percentile alone decides nothing. */
  private boolean counts(Comparison each) {
    return each.metric().percent().isEmpty() && !(isWeighted() && each.isSearchTime());
  }

  /** Whether every request that speaks for it, or against it if it is worse, finds nothing. */
  public boolean restsOnEmptyAnswers() {
    List<Comparison> grounds = standing() == Standing.WORSE ? costs() : gains();
    return (grounds.isEmpty() ? decisive : grounds)
        .stream().allMatch(each -> each.emptyAnswers().share().orElse(0) == 1);
  }

  /** Empty unless failed calls or missing writes decide between the two. */
  public Optional<ErrorComparison> decidingErrors() {
    return all.get(0).errors().filter(ErrorComparison::decides);
  }

  public Standing standing() {
    if (invalid().isPresent() || total.verdict() == Verdict.UNFINISHED) {
      return Standing.INVALID;
    }
    if (refusal(true).isPresent()) {
      return Standing.WORSE;
    }
    if (total.verdict() == Verdict.EMPTY) {
      return Standing.UNKNOWN;
    }
    if (decidingErrors().isPresent()) {
      return decidingErrors().get().result() == ErrorComparison.Result.MORE
          ? Standing.WORSE
          : Standing.BETTER;
    }
    if (refusal(false).filter(each -> !each.isTooEmpty()).isPresent() && costs().isEmpty()) {
      return Standing.BETTER;
    }
    boolean gains = gains().stream().anyMatch(this::counts);
    boolean costs = costs().stream().anyMatch(this::counts);
    if (winsInTotal()) {
      boolean contested =
          ranksDifferently().isPresent() || (!isWeighted() && worstSearch().isPresent());
      return contested ? Standing.TRADE_OFF : Standing.BETTER;
    }
    if (total.verdict() == Verdict.SLOWER && total.isBeyondMargin()) {
      return gains ? Standing.TRADE_OFF : Standing.WORSE;
    }
    if (gains && (costs || ranksDifferently().isPresent())) {
      return Standing.TRADE_OFF;
    }
    Stream<Verdict> rest =
        isWeighted() ? Stream.of(total.verdict()) : decisive.stream().map(Comparison::verdict);
    if (clearGain().isPresent()
        && rest.allMatch(each -> each == Verdict.FASTER || each == Verdict.EQUIVALENT)) {
      return Standing.BETTER;
    }
    return switch (total.verdict()) {
      case FASTER -> Standing.CLOSE;
      case SLOWER -> costs ? Standing.WORSE : Standing.CLOSE;
      case EQUIVALENT -> costs ? Standing.WORSE : Standing.SAME;
      default -> Standing.UNKNOWN;
    };
  }
}
