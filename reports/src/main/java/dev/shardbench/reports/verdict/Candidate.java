package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.VariantRun;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One variant against one baseline, over all that was compared at one point of a sweep.
 *
 * @param decisive the comparisons that make its total: the mix under load, or else its searches'
 *     times, or else its indexing
 * @param all with the secondary ones
 */
public record Candidate(List<Comparison> decisive, List<Comparison> all) {
  /** What the intervals say of choosing it over its baseline. */
  public enum Standing {
    BETTER,
    TRADE_OFF,
    UNKNOWN,
    INVALID,
    WORSE,
    SAME
  }

  private static final Comparator<Comparison> LARGEST_FIRST =
      Comparator.comparingDouble(each -> -Math.abs(each.outcome().logRatio()));

  static Candidate of(List<Comparison> all) {
    List<Predicate<Comparison>> preferred =
        List.of(
            each -> each.metric().is(Metric.HIGHEST_RATE),
            each ->
                each.variant().isMix()
                    && each.metric().is(Metric.TIME)
                    && each.verdict() != Verdict.SATURATED,
            each ->
                each.variant().isMix()
                    && each.metric().is(Metric.THROUGHPUT)
                    && each.verdict() != Verdict.EQUIVALENT,
            each -> each.variant().isMix() && each.metric().is(Metric.TIME),
            each ->
                isSearchTime(each)
                    && each.verdict() != Verdict.EMPTY
                    && each.verdict() != Verdict.REFUSED,
            each -> each.metric().is(Metric.TIME));
    return new Candidate(
        preferred.stream()
            .map(test -> all.stream().filter(test).toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(all),
        all);
  }

  private static boolean isSearchTime(Comparison each) {
    return each.metric().is(Metric.TIME) && !each.variant().isIngest() && !each.variant().isMix();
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
  public Optional<Comparison> withoutVerdict() {
    return all.stream()
        .filter(each -> each.verdict() == Verdict.INVALID || each.verdict() == Verdict.UNFINISHED)
        .findFirst();
  }

  /** On the total time of the decisive requests, each called as often as its weight. */
  public ComparisonOutcome total() {
    Optional<Comparison> lacking =
        withoutVerdict()
            .or(
                () ->
                    decisive.stream()
                        .filter(each -> each.outcome().interval() == null)
                        .findFirst());
    if (lacking.isPresent() || decisive.size() == 1) {
      return lacking.orElse(decisive.get(0)).outcome();
    }
    return ComparisonOutcome.of(
        TimeChange.total(decisive.stream().flatMap(each -> TimeChange.of(each).stream()).toList()),
        decisive.stream().mapToInt(each -> each.outcome().samples()).min().orElseThrow(),
        decisive.get(0).outcome().settings());
  }

  /** What it wins, the largest first and times before the rest. */
  public List<Comparison> gains() {
    return with(Verdict.FASTER);
  }

  /** The same for what it loses. */
  public List<Comparison> costs() {
    return with(Verdict.SLOWER);
  }

  private List<Comparison> with(Verdict verdict) {
    return all.stream()
        .filter(each -> each.verdict() == verdict)
        .sorted(
            Comparator.comparing((Comparison each) -> !each.metric().is(Metric.TIME))
                .thenComparing(LARGEST_FIRST))
        .toList();
  }

  /** The search with the largest ratio, of those that are slower. */
  public Optional<Comparison> worstSearch() {
    return costs().stream().filter(Candidate::isSearchTime).findFirst();
  }

  /** The request on which its hits differ most from the baseline's. */
  public Optional<Comparison> ranksDifferently() {
    return all.stream()
        .filter(
            each ->
                each.answers().status() == AnswerCheck.Status.SIMILAR
                    && requireNonNullElse(each.answers().overlap(), 1.0) < 1)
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
    return point().hasWeights() || point().traffic() != null;
  }

  public Standing standing() {
    Verdict total = total().verdict();
    if (withoutVerdict().isPresent()) {
      return Standing.INVALID;
    }
    if (refusal(true).isPresent()) {
      return Standing.WORSE;
    }
    if (refusal(false).isPresent() && costs().isEmpty()) {
      return Standing.BETTER;
    }
    // The total has weighed the searches already, and a percentile alone decides nothing.
    Predicate<Comparison> counts =
        each -> each.metric().percent().isEmpty() && !(isWeighted() && isSearchTime(each));
    boolean gains = gains().stream().anyMatch(counts);
    boolean costs = costs().stream().anyMatch(counts);
    if (total == Verdict.FASTER) {
      boolean contested =
          ranksDifferently().isPresent() || (!isWeighted() && worstSearch().isPresent());
      return contested ? Standing.TRADE_OFF : Standing.BETTER;
    }
    if (total == Verdict.SLOWER) {
      return gains ? Standing.TRADE_OFF : Standing.WORSE;
    }
    if (gains && (costs || ranksDifferently().isPresent())) {
      return Standing.TRADE_OFF;
    }
    if (gains
        && decisive.stream()
            .allMatch(
                each -> each.verdict() == Verdict.FASTER || each.verdict() == Verdict.EQUIVALENT)) {
      return Standing.BETTER;
    }
    return total != Verdict.EQUIVALENT ? Standing.UNKNOWN : costs ? Standing.WORSE : Standing.SAME;
  }
}
