package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The parameter values on which a comparison's ratio is not that of the others.
 *
 * @param others the ratio on the ordinary values
 */
public record ValueRatios(List<Unusual> unusual, double others) {
  private static final double MIN_GAP = Math.log(1.1);
  private static final double CONFIDENCE = 0.99;

  public record Unusual(CheckedValues.Stratum stratum, double ratio) {}

  /**
   * Empty unless the rounds show that some stratum's ratio differs. The largest effect is first.
   */
  public static Optional<ValueRatios> of(Comparison comparison) {
    CheckedValues checked = comparison.variant().requestRun().checkedValues();
    if (checked == null || checked.strata().isEmpty() || comparison.outcome().interval() == null) {
      return Optional.empty();
    }
    PairedRounds rounds = comparison.rounds();
    RatioInterval others = interval(rounds, 0);
    List<Unusual> unusual = new ArrayList<>();
    for (int i = 1; i < checked.strata().size(); i++) {
      RatioInterval own = interval(rounds, i);
      double gap = Math.abs(Math.log(own.ratio() / others.ratio()));
      if (gap > Math.max(MIN_GAP, Math.hypot(own.halfWidth(), others.halfWidth()))) {
        unusual.add(new Unusual(checked.strata().get(i), own.ratio()));
      }
    }
    return unusual.isEmpty()
        ? Optional.empty()
        : Optional.of(new ValueRatios(unusual, others.ratio()));
  }

  private static RatioInterval interval(PairedRounds rounds, int stratum) {
    List<RatioEstimate.Round> samples =
        List.copyOf(rounds.logRatios(sample -> sample.strata().get(stratum)).values());
    return RatioEstimate.of(samples, 0, 0, false).interval(CONFIDENCE);
  }
}
