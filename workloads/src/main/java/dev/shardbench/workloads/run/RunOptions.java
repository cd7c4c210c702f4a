package dev.shardbench.workloads.run;

import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.measure.MeasurementDurations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about a run.
 *
 * @param rounds replaces each experiment's own number
 * @param command repeats the run
 */
public record RunOptions(
    long seed,
    boolean quick,
    @Nullable Integer rounds,
    boolean allowUndecided,
    boolean gate,
    String command) {
  private static final int QUICK_ROUNDS = 2;

  public int roundsFor(Experiment experiment) {
    if (rounds != null) {
      return rounds;
    }
    return quick ? QUICK_ROUNDS : experiment.rounds();
  }

  public RunOptions forGate() {
    return new RunOptions(seed, quick, rounds, allowUndecided, true, command);
  }

  Duration trafficBlock(Traffic traffic) {
    return quick ? Duration.ofMillis(300) : traffic.block();
  }

  MeasurementDurations durations() {
    return quick ? MeasurementDurations.QUICK : MeasurementDurations.FULL;
  }
}
