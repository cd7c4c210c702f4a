package dev.shardbench.reports.verdict;

import java.util.Locale;
import java.util.Optional;

/** The failed calls of a variant's whole mix against those of its baseline's. */
public record ErrorComparison(ErrorRate variant, ErrorRate baseline) {
  /** Rates that are closer than a tenth of a percentage point are equivalent. */
  private static final double MARGIN = 0.001;

  /** With rates further apart the sides bore different loads, even if that was by chance. */
  private static final double MAX_GAP_FOR_TIMES = 0.02;

  /** Of the variant. */
  public enum Result {
    MORE,
    INCONCLUSIVE,
    EQUIVALENT,
    FEWER;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Optional<ErrorComparison> of(ComparisonSide variant, ComparisonSide baseline) {
    return variant
        .mixErrors()
        .flatMap(ours -> baseline.mixErrors().map(theirs -> new ErrorComparison(ours, theirs)));
  }

  /** A side that alone loses acknowledged writes has more, whatever becomes of its searches. */
  public Result result() {
    if (differsInMissingWrites()) {
      return variant.missingWrites() > 0 ? Result.MORE : Result.FEWER;
    }
    if (differs()) {
      return gap() > 0 ? Result.MORE : Result.FEWER;
    }
    double widest =
        Math.max(
            variant.share().high() - baseline.share().low(),
            baseline.share().high() - variant.share().low());
    return widest <= MARGIN || variant.failed() + baseline.failed() == 0
        ? Result.EQUIVALENT
        : Result.INCONCLUSIVE;
  }

  public boolean differsInMissingWrites() {
    return (variant.missingWrites() > 0) != (baseline.missingWrites() > 0);
  }

  /** Whether it decides between the two, before any time does. */
  public boolean decides() {
    return result() == Result.MORE || result() == Result.FEWER;
  }

  /**
   * A failed call has no time and spares the server its work, so the side with more would look
   * faster.
   */
  boolean spoilsTimes() {
    return differs() || Math.abs(gap()) > MAX_GAP_FOR_TIMES;
  }

  /** Whether the intervals of the rates are apart. */
  boolean differs() {
    return Math.min(variant.rounds(), baseline.rounds()) > 1
        && Math.abs(gap()) > MARGIN
        && (variant.share().low() > baseline.share().high()
            || baseline.share().low() > variant.share().high());
  }

  private double gap() {
    return variant.share().ratio() - baseline.share().ratio();
  }
}
