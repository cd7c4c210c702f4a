package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Traffic;
import dev.shardbench.workloads.measure.MeasurementDurations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about a run.
 *
 * @param rounds replaces each experiment's own number
 * @param budget replaces each experiment's own
 * @param exact set for an exact gate, which times nothing
 * @param profile whether to sample stacks for flame graphs
 * @param command repeats the run
 */
public record RunOptions(
    long seed,
    boolean quick,
    @Nullable Integer rounds,
    @Nullable Duration budget,
    boolean allowUndecided,
    boolean gate,
    @Nullable Exact exact,
    boolean profile,
    String command) {
  private static final int QUICK_ROUNDS = 2;

  /** Two rounds could not fail even a gross slowdown. */
  private static final int QUICK_GATE_ROUNDS = 6;

  /** Where only one of the two is fixed. */
  private static final int DEFAULT_ROUNDS = 10;

  private static final int DEFAULT_RESTARTS = 5;

  private static final int REFRESHES_IN_A_BLOCK = 3;

  /**
   * How an exact gate counts, which must be how its baseline was counted.
   *
   * @param now for date math, unless the experiment pins it; null for the start of the run
   * @param format1 whether to count on 20 parameter values, with no totals
   */
  public record Exact(@Nullable Instant now, boolean format1) {}

  public RunOptions forGate() {
    return forGate(null);
  }

  public RunOptions forGate(@Nullable Exact counting) {
    return new RunOptions(
        seed, quick, rounds, budget, allowUndecided, true, counting, profile, command);
  }

  public RunOptions withProfile(boolean wanted) {
    return new RunOptions(
        seed, quick, rounds, budget, allowUndecided, gate, exact, wanted, command);
  }

  RunOptions withBudget(Duration other) {
    return new RunOptions(
        seed, quick, rounds, other, allowUndecided, gate, exact, profile, command);
  }

  /** Empty if the experiment is measured until it is settled. */
  OptionalInt roundsFor(Experiment experiment) {
    if (rounds != null || quick) {
      return OptionalInt.of(requireNonNullElse(rounds, gate ? QUICK_GATE_ROUNDS : QUICK_ROUNDS));
    }
    if (experiment.rounds() != null) {
      return OptionalInt.of(experiment.rounds());
    }
    return experiment.restarts() == null
        ? OptionalInt.empty()
        : OptionalInt.of(Math.max(DEFAULT_ROUNDS, experiment.restarts()));
  }

  /** With fixed rounds. */
  int restartsFor(Experiment experiment) {
    return requireNonNullElse(experiment.restarts(), DEFAULT_RESTARTS);
  }

  /** With fixed rounds. */
  int forks() {
    return quick ? 1 : ComparisonState.MIN_LAUNCHES;
  }

  Duration budgetFor(Experiment experiment) {
    return requireNonNullElse(budget, experiment.budget());
  }

  Stopping stoppingFor(Experiment experiment) {
    if (exact != null) {
      return new Stopping(Stopping.Rule.UNTIMED, 0, null);
    }
    OptionalInt fixed = roundsFor(experiment);
    return fixed.isPresent()
        ? new Stopping(Stopping.Rule.FIXED_ROUNDS, fixed.getAsInt(), null)
        : new Stopping(Stopping.Rule.UNTIL_SETTLED, 0, budgetFor(experiment).toMillis() / 1000.0);
  }

  /** With writes, a block spans several refreshes: one of the usual interval in a quick run. */
  Duration trafficBlock(Experiment experiment) {
    if (quick) {
      return Duration.ofMillis(experiment.hasWrites() ? 1000 : 300);
    }
    Duration usual =
        experiment
            .longestRefresh()
            .map(interval -> interval.multipliedBy(REFRESHES_IN_A_BLOCK))
            .filter(time -> time.compareTo(Traffic.DEFAULT_BLOCK) > 0)
            .orElse(Traffic.DEFAULT_BLOCK);
    return Optional.ofNullable(experiment.traffic()).map(Traffic::block).orElse(usual);
  }

  MeasurementDurations durationsFor(Experiment experiment) {
    int cases = experiment.requests().stream().mapToInt(each -> each.calls().size()).sum();
    MeasurementDurations durations =
        quick
            ? MeasurementDurations.QUICK
            : MeasurementDurations.of(
                roundsFor(experiment).isPresent(), budgetFor(experiment), cases);
    // A gate does not judge processor time, so it spends nothing on it.
    return durations.withCpu(experiment.limits(Metric.CPU) || (durations.cpu() && !gate));
  }
}
