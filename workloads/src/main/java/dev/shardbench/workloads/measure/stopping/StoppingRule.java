package dev.shardbench.workloads.measure.stopping;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.ExperimentRun;
import java.util.ArrayList;
import java.util.List;

/** Says what each comparison still needs, so that measuring can stop once none needs anything. */
public interface StoppingRule {
  List<ComparisonState> states(ExperimentRun soFar);

  /**
   * This rule, but a request's variants are measured for as long as any of them is. Their ratios to
   * the baseline then come from the same rounds, and can be compared with each other.
   */
  default StoppingRule keepingVariantsTogether() {
    return soFar -> {
      List<ComparisonState> states = states(soFar);
      List<ComparisonState> together = new ArrayList<>();
      for (ComparisonState state : states) {
        List<ComparisonState.Need> needs =
            states.stream()
                .filter(
                    other -> other.request().equals(state.request()) && !other.needs().isEmpty())
                .findFirst()
                .orElse(state)
                .needs();
        together.add(
            new ComparisonState(
                state.request(), state.variant(), state.baseline(), state.settled(), needs));
      }
      return together;
    };
  }
}
