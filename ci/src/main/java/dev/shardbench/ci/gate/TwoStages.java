package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.targets.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Screens everything once, and times what that leaves in doubt in twice as many fresh rounds. Only
 * those can fail it, and there is no third try.
 *
 * @param comparisons in the whole run
 * @param variants the names of those to time
 */
record TwoStages(TimedGate gate, int comparisons, Predicate<String> variants, Progress progress)
    implements StoppingRule {
  @Override
  public Stopping.Rule rule() {
    return Stopping.Rule.TWO_STAGES;
  }

  @Override
  public Optional<Stage> next(int stagesDone, Supplier<ExperimentRun> soFar) {
    if (stagesDone != 1) {
      return stagesDone == 0
          ? Optional.of(new Stage(id -> variants.test(id.variant()), 1))
          : Optional.empty();
    }
    List<Comparison> doubtful =
        gate.compare(soFar.get(), comparisons).stream()
            .filter(each -> variants.test(each.variant().name()) && gate.needsSecondStage(each))
            .toList();
    if (doubtful.isEmpty()) {
      return Optional.empty();
    }
    progress.step(
        "Measuring again: "
            + doubtful.stream()
                .map(each -> each.request() + " on " + each.variant().name())
                .distinct()
                .collect(Collectors.joining(", ")));
    return Optional.of(
        new Stage(
            id ->
                doubtful.stream()
                    .anyMatch(
                        each ->
                            each.request().equals(id.request())
                                && each.pair().contains(id.variant())),
            2));
  }
}
