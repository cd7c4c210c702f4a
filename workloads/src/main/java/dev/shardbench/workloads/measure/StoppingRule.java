package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.ExperimentRun;
import java.util.List;

/** Says what each comparison still needs, so that measuring can stop once none needs anything. */
public interface StoppingRule {
  List<ComparisonState> states(ExperimentRun soFar);
}
