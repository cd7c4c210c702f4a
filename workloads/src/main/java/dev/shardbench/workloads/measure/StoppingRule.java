package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Stopping;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Decides what is timed next, and when an experiment is over. */
public interface StoppingRule {
  /** Times everything once. */
  StoppingRule FIXED_ROUNDS = new Fixed(Stopping.Rule.FIXED_ROUNDS, 1);

  StoppingRule UNTIMED = new Fixed(Stopping.Rule.UNTIMED, 0);

  /**
   * Fresh rounds of some cases. Under traffic the requests cannot be taken apart, so all are timed.
   *
   * @param multiple of the experiment's rounds and restarts
   */
  record Stage(Predicate<CaseId> cases, int multiple) {}

  Stopping.Rule rule();

  /** Empty once the experiment is over. */
  Optional<Stage> next(int stagesDone, Supplier<ExperimentRun> soFar);

  /** A rule that never looks at the samples. */
  record Fixed(Stopping.Rule rule, int stages) implements StoppingRule {
    @Override
    public Optional<Stage> next(int stagesDone, Supplier<ExperimentRun> soFar) {
      return stagesDone < stages ? Optional.of(new Stage(any -> true, 1)) : Optional.empty();
    }
  }
}
