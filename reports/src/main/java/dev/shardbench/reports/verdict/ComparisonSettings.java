package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.Timer;

/**
 * The metric and the statistical settings of a comparison.
 *
 * @param comparisons how many are judged together
 * @param watched whether measuring went on until it was settled
 * @param launchSpread what one launch of the JVMs is assumed to add to the ratio; 0 for nothing
 * @param loadSpread the same for one load of each side
 */
public record ComparisonSettings(
    Metric metric,
    Sampling sampling,
    int comparisons,
    double confidence,
    double margin,
    boolean quick,
    boolean watched,
    double launchSpread,
    double loadSpread) {
  private static final double ALPHA = 0.05;

  /** At {@link #ALPHA}, one comparison with a spread of 10% fails 1.3% of identical gates. */
  private static final double GATE_FAILURE_ALPHA = 0.005;

  private static final double LOAD_SPREAD = 0.015;
  private static final double FORK_SPREAD = 0.015;
  private static final double SERVER_SPREAD = 0.03;

  /** What the comparisons of one experiment are judged under. */
  record Family(int comparisons, boolean gate, boolean quick, JudgingRules rules) {}

  static ComparisonSettings of(Comparison.Pair pair, Family family) {
    Measurement variant = pair.variant().measurement();
    Measurement baseline = pair.baseline().measurement();
    // Only a measurement with no samples may lack its sampling, and it gets no interval.
    Sampling sampling = variant.sampling().getOrDefault(baseline.variant(), Sampling.NO_RESTART);
    boolean format1 = family.rules().format1();
    boolean watched = pair.variant().experiment().stopping().rule() == Stopping.Rule.UNTIL_SETTLED;
    double launchSpread = 0;
    if (pair.metric().is(Metric.DISK)) {
      // A JVM's luck changes no file's size.
      launchSpread = 0;
    } else if (sampling == Sampling.RESTARTS) {
      launchSpread = watched ? SERVER_SPREAD : 0;
    } else if (!format1 && (variant.timer() == Timer.FORK || baseline.timer() == Timer.FORK)) {
      launchSpread = FORK_SPREAD;
    }
    // A gate passes only if every comparison does, so its passes need no correction.
    boolean corrected = !family.gate() || format1 || sampling == Sampling.UNPAIRED;
    return new ComparisonSettings(
        pair.metric(),
        sampling,
        family.comparisons(),
        1 - ALPHA / (corrected ? family.comparisons() : 1),
        pair.variant().margin(),
        family.quick(),
        watched,
        launchSpread,
        variant.data() == baseline.data() ? 0 : LOAD_SPREAD);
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
