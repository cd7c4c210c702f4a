package dev.shardbench.reports.verdict;

import dev.shardbench.reports.statistics.RatioInterval;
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
                    each.standing() == Candidate.Standing.TRADE_OFF
                        ? each.gains().stream()
                            .mapToDouble(gain -> gain.outcome().logRatio())
                            .findFirst()
                            .orElse(0)
                        : each.total().logRatio());
    return new Choice(candidates.stream().sorted(order).toList());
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
    return first().standing() == Candidate.Standing.WORSE
        || (first().point().advice() != null
            && first().total().interval() != null
            && leader().isEmpty());
  }

  /** The variant that it speaks for. */
  public Optional<String> pick() {
    return keepsBaseline()
        ? Optional.of(first().baseline().name())
        : Optional.of(first().variant().name())
            .filter(any -> first().standing() == Candidate.Standing.BETTER);
  }

  /** The next best, if its interval overlaps that of the first. */
  public Optional<Candidate> rival() {
    RatioInterval best = first().total().interval();
    return candidates.stream()
        .skip(1)
        .filter(
            each ->
                each.standing() != Candidate.Standing.TRADE_OFF
                    && each.standing() != Candidate.Standing.WORSE)
        .filter(
            each ->
                best != null
                    && each.total().interval() != null
                    && each.total().interval().low() <= best.high())
        .findFirst();
  }

  /** A variant that was passed over for its cost, though its total beats the chosen one's. */
  public Optional<Candidate> fasterTradeOff() {
    return candidates.stream()
        .filter(
            each ->
                first().standing() == Candidate.Standing.BETTER
                    && each.standing() == Candidate.Standing.TRADE_OFF
                    && each.winsInTotal()
                    && each.total().logRatio() < first().total().logRatio())
        .min(Comparator.comparingDouble(each -> each.total().logRatio()));
  }

  /** Over all the candidates. */
  public Optional<Comparison> largestLoss() {
    return candidates.stream().flatMap(each -> each.costs().stream()).min(Candidate.LARGEST_FIRST);
  }
}
