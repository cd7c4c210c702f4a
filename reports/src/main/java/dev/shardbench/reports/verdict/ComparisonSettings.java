package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.JudgingRules.EarlierRule;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.List;

/**
 * The metric and the statistical settings of a comparison.
 *
 * @param comparisons how many are judged together
 * @param watched whether measuring went on until it was settled
 * @param unfinished whether the experiment ended early
 * @param launchSpread what one launch of the JVMs is assumed to add to the ratio; 0 for nothing
 * @param buildSpread the same for one index build of each side
 */
public record ComparisonSettings(
    Metric metric,
    Sampling sampling,
    int comparisons,
    double confidence,
    double margin,
    boolean quick,
    boolean watched,
    boolean unfinished,
    double launchSpread,
    double buildSpread) {
  private static final double ALPHA = 0.05;

  /** At {@link #ALPHA}, one comparison with a spread of 10% fails 1.3% of identical gates. */
  private static final double GATE_FAILURE_ALPHA = 0.005;

  private static final double BUILD_SPREAD = 0.015;
  private static final double SERVER_SPREAD = 0.03;

  /**
   * What the comparisons of one experiment are judged under.
   *
   * @param decisive how many of the {@code comparisons} are those of a mix that decide
   */
  record Family(int comparisons, int decisive, boolean gate, boolean quick, JudgingRules rules) {
    static Family of(List<Comparison.Pair> pairs, boolean gate, boolean quick, JudgingRules rules) {
      int decisive = (int) pairs.stream().filter(Comparison.Pair::decidesMix).count();
      return new Family(pairs.size(), decisive, gate, quick, rules);
    }

    /** Weighted Bonferroni: a mix's decision is not widened by the number of its requests. */
    double alpha(Comparison.Pair pair) {
      double share =
          Math.max(decisive == 0 ? 0 : rules.decisiveShare(), (double) decisive / comparisons);
      boolean decides = pair.decidesMix() && decisive > 0;
      return ALPHA * (decides ? share / decisive : (1 - share) / (comparisons - decisive));
    }
  }

  static ComparisonSettings of(Comparison.Pair pair, Family family) {
    ExperimentRun experiment = pair.variant().experiment();
    Measurement variant = pair.variant().measurement();
    Measurement baseline = pair.baseline().measurement();
    // Only a measurement with no samples may lack its sampling, and it gets no interval.
    Sampling sampling = variant.sampling().getOrDefault(baseline.variant(), Sampling.NO_RESTART);
    boolean watched = experiment.stopping().rule() == Stopping.Rule.UNTIL_SETTLED;
    double launchSpread = 0;
    if (sampling == Sampling.RESTARTS) {
      launchSpread = watched ? SERVER_SPREAD : 0;
    } else if (variant.timer() == Timer.FORK || baseline.timer() == Timer.FORK) {
      launchSpread = family.rules().forkSpread();
    }
    // A gate passes only if every comparison does, so its passes need no correction.
    boolean corrected =
        !family.gate()
            || family.rules().has(EarlierRule.CORRECTED_FOR_THE_RUN)
            || sampling == Sampling.UNPAIRED;
    return new ComparisonSettings(
        pair.metric(),
        sampling,
        family.comparisons(),
        1 - (corrected ? family.alpha(pair) : ALPHA),
        pair.variant().margin(),
        family.quick(),
        watched,
        experiment.failure() != null,
        dependsOnJvm(pair.metric()) ? launchSpread : 0,
        variant.data() == baseline.data() ? 0 : BUILD_SPREAD);
  }

  private static boolean dependsOnJvm(Metric metric) {
    return !metric.equals(Metric.DISK);
  }

  /** What two servers that were never restarted are assumed to add to the ratio. */
  public double serverSpread() {
    return sampling == Sampling.TWO_SERVERS && dependsOnJvm(metric) ? SERVER_SPREAD : 0;
  }

  RatioEstimate estimate(List<RatioEstimate.Round> rounds) {
    return RatioEstimate.of(rounds, launchSpread, buildSpread, watched)
        .withServerSpread(serverSpread());
  }

  Verdict verdict(RatioInterval interval) {
    return unfinished ? Verdict.UNFINISHED : Verdict.of(interval, margin);
  }

  /** The level at which 1 must be ruled out for a gate to fail. */
  public double failureConfidence() {
    return 1 - Math.min(GATE_FAILURE_ALPHA, ALPHA / comparisons);
  }

  /** Whether a sample is the mean of the rounds between two restarts. */
  boolean samplesAreLaunches() {
    return sampling == Sampling.RESTARTS && !watched;
  }

  /** What a sample is: "round", "restart" or "fork". */
  public String unit() {
    return samplesAreLaunches() ? "restart" : sampling == Sampling.UNPAIRED ? "fork" : "round";
  }

  /** "fork" or "restart". */
  public String launchUnit() {
    return sampling == Sampling.RESTARTS ? "restart" : "fork";
  }
}
