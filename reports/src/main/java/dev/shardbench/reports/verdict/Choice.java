package dev.shardbench.reports.verdict;

import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Candidate.Standing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What one point of a sweep says of a baseline's rivals.
 *
 * @param candidates with the one that decides the point first
 */
public record Choice(List<Candidate> candidates) {
  static Choice of(List<Candidate> candidates) {
    Comparator<Candidate> order =
        Comparator.comparing(Candidate::standing)
            .thenComparingDouble(
                each ->
                    each.decidingErrors()
                        .map(errors -> errors.variant().share().ratio())
                        .orElse(0.0))
            .thenComparingDouble(Choice::rankingLogRatio);
    return new Choice(candidates.stream().sorted(order).toList());
  }

  /** A trade-off ranks by its largest gain, and any other candidate by its total. */
  private static double rankingLogRatio(Candidate candidate) {
    if (candidate.standing() != Standing.TRADE_OFF) {
      return candidate.total().logRatio();
    }
    return candidate.gains().isEmpty() ? 0 : candidate.gains().get(0).outcome().logRatio();
  }

  public Candidate first() {
    return candidates.get(0);
  }

  /** The candidate with the lowest total, if that looks faster by more than the margin. */
  public Optional<Candidate> leader() {
    return candidates.stream()
        .filter(each -> each.total().logRatio() < 0 && each.total().isBeyondMargin())
        .min(Comparator.comparingDouble(each -> each.total().logRatio()));
  }

  /** A search for a faster layout that found none leaves the baseline in place. */
  public boolean keepsBaseline() {
    return first().standing() == Standing.WORSE
        || (first().point().advice() != null
            && first().total().interval() != null
            && leader().isEmpty());
  }

  /** The variant that it speaks for. */
  public Optional<String> pick() {
    if (keepsBaseline()) {
      return Optional.of(first().baseline().name());
    }
    return Optional.of(first().variant().name())
        .filter(any -> first().standing() == Standing.BETTER);
  }

  /** The next best, if its interval overlaps that of the first. */
  public Optional<Candidate> rival() {
    RatioInterval best = first().total().interval();
    for (Candidate each : candidates.subList(1, candidates.size())) {
      RatioInterval own = each.total().interval();
      boolean eligible = each.standing() != Standing.TRADE_OFF && each.standing() != Standing.WORSE;
      if (eligible && best != null && own != null && own.low() <= best.high()) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  /** A variant that was passed over for its cost, though its total beats the chosen one's. */
  public Optional<Candidate> fasterTradeOff() {
    return candidates.stream()
        .filter(
            each -> first().standing() == Standing.BETTER && each.standing() == Standing.TRADE_OFF)
        .filter(each -> each.winsInTotal() && each.total().logRatio() < first().total().logRatio())
        .min(Comparator.comparingDouble(each -> each.total().logRatio()));
  }

  /** Over all the candidates. */
  public Optional<Comparison> largestLoss() {
    return candidates.stream().flatMap(each -> each.costs().stream()).min(Candidate.LARGEST_FIRST);
  }
}
