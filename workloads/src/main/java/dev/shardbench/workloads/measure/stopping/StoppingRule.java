package dev.shardbench.workloads.measure.stopping;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.ExperimentRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
      Map<String, List<ComparisonState.Need>> needs = new HashMap<>();
      for (ComparisonState state : states) {
        needs.merge(state.request(), state.needs(), (first, own) -> first.isEmpty() ? own : first);
      }
      List<ComparisonState> together = new ArrayList<>();
      for (ComparisonState own : states) {
        List<ComparisonState.Need> shared = needs.getOrDefault(own.request(), List.of());
        together.add(
            new ComparisonState(
                own.request(), own.variant(), own.baseline(), own.settled(), shared));
      }
      return together;
    };
  }
}
