package dev.shardbench.ci.gate;

import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.run.Trial;
import dev.shardbench.workloads.target.Progress;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Screens everything once, and times what that leaves in doubt in twice as many fresh rounds. Only
 * those can fail it, and there is no third try.
 *
 * @param comparisons in the whole run
 */
record TwoStages(TimedGate gate, int comparisons, Progress progress) {

  /** Returns whether there was a second stage. */
  boolean run(Trial trial, Predicate<String> variants) {
    trial.measure((request, variant) -> variants.test(variant), 1);
    List<Comparison> doubtful =
        gate.compare(trial.record(), comparisons).stream()
            .filter(each -> variants.test(each.variant().name()) && gate.needsSecondStage(each))
            .toList();
    if (doubtful.isEmpty()) {
      return false;
    }
    progress.step(
        "Measuring again: "
            + doubtful.stream()
                .map(each -> each.request() + " on " + each.variant().name())
                .distinct()
                .collect(Collectors.joining(", ")));
    trial.measure(
        (request, variant) ->
            doubtful.stream()
                .anyMatch(each -> each.request().equals(request) && each.pair().contains(variant)),
        2);
    return true;
  }
}
