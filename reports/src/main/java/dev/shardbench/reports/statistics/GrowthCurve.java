package dev.shardbench.reports.statistics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * One way in which a cost may grow with the data: a part that is fixed, and a part of some form.
 *
 * @param share of the cost at the largest measured size, the part that grows
 * @param prior how likely it is before anything is measured
 */
record GrowthCurve(Form form, double share, double prior) {
  /** Many costs do not grow at all. */
  private static final double FLAT_PRIOR = 0.15;

  private static final int SHARES = 30;

  /** The forms, each with how common it is among the costs that grow. */
  enum Form {
    /** Scans and aggregations. */
    STRAIGHT(0.54, size -> size),
    /** Look-ups by key. */
    LOGARITHMIC(0.08, size -> Math.max(0, 1 + Math.log(size) / Math.log(1e4))),
    /** Top hits, which skip more of a larger index. */
    ROOT(0.08, Math::sqrt),
    NEARLY_STRAIGHT(0.12, size -> Math.pow(size, 0.8)),
    /** Many buckets, and whatever outgrows the processor's caches. */
    STEEPER(0.10, size -> Math.pow(size, 1.15)),
    /** Counting stops at 10,000 hits: at a small size, at a larger one, or at one not yet seen. */
    LEVELS_OFF_EARLY(0.02, size -> Math.min(1, 9 * size)),
    LEVELS_OFF(0.02, size -> Math.min(1, 3 * size)),
    LEVELS_OFF_LATER(0.01, size -> Math.min(1.5, size)),
    STARTS_LATE(0.03, size -> Math.max(0, 1.5 * size - 0.5));

    final double prior;

    @SuppressWarnings("ImmutableEnumChecker")
    private final DoubleUnaryOperator at;

    Form(double prior, DoubleUnaryOperator at) {
      this.prior = prior;
      this.at = at;
    }
  }

  /** Small shares lie closer together, since a far size multiplies them. */
  static final List<GrowthCurve> ALL = all();

  private static List<GrowthCurve> all() {
    List<GrowthCurve> all = new ArrayList<>(List.of(new GrowthCurve(Form.STRAIGHT, 0, FLAT_PRIOR)));
    DoubleUnaryOperator share = step -> Math.pow(Math.sin(step / SHARES * Math.PI / 2), 2);
    for (Form form : Form.values()) {
      for (int step = 0; step < SHARES; step++) {
        double width = share.applyAsDouble(step + 1) - share.applyAsDouble(step);
        all.add(
            new GrowthCurve(
                form, share.applyAsDouble(step + 0.5), (1 - FLAT_PRIOR) * form.prior * width));
      }
    }
    return List.copyOf(all);
  }

  /**
   * The logarithm of the cost, with size and cost as multiples of those at the largest measured
   * size.
   */
  double logCost(double size) {
    return Math.log(1 - share + share * form.at.applyAsDouble(size));
  }
}
