package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A run record with its verdicts.
 *
 * @param decisions of all the experiments, in their order
 * @param gate the failed checks first; none unless the run is a gate
 */
public record JudgedRun(
    RunRecord run,
    List<JudgedExperiment> experiments,
    List<Decision> decisions,
    List<GateCheck> gate) {

  public static JudgedRun of(RunRecord run) {
    // The points of a sweep share a name. Any other experiment is a group of its own.
    Map<Object, List<ExperimentRun>> sweeps = new LinkedHashMap<>();
    for (ExperimentRun point : run.experiments()) {
      Object key = point.point() == null ? sweeps.size() : point.name();
      sweeps.computeIfAbsent(key, unused -> new ArrayList<>()).add(point);
    }
    List<JudgedExperiment> experiments =
        sweeps.values().stream().map(points -> JudgedExperiment.of(points, run)).toList();
    List<GateCheck> gate = GateCheck.all(run, experiments);
    List<Decision> decisions = new ArrayList<>();
    experiments.forEach(each -> decisions.addAll(Decision.all(each, run.gate() != null, gate)));
    return new JudgedRun(run, experiments, List.copyOf(decisions), gate);
  }

  @SuppressWarnings("ReferenceEquality") // Two experiments of a run may be equal.
  public List<Decision> decisions(JudgedExperiment experiment) {
    return decisions.stream().filter(each -> each.experiment() == experiment).toList();
  }

  public List<Comparison> comparisons() {
    return experiments.stream().flatMap(each -> each.comparisons().stream()).toList();
  }

  public List<CheckedExpectation> expectations() {
    return experiments.stream().flatMap(each -> each.expectations().stream()).toList();
  }

  public Status status() {
    List<ComparisonSide> sides =
        experiments.stream().flatMap(each -> each.sides().stream()).toList();
    if (endedBy(Failure.Kind.INTERNAL)
        || sides.stream().anyMatch(ComparisonSide::metInternalFault)) {
      return Status.INTERNAL_FAULT;
    }
    if (endedBy(Failure.Kind.INPUT)) {
      return Status.BAD_INPUT;
    }
    if (sides.stream().anyMatch(ComparisonSide::findsNothing)) {
      return Status.EMPTY_REQUESTS;
    }
    if (!run.leftovers().isEmpty()) {
      return Status.LEFTOVERS;
    }
    if (experiments.stream().anyMatch(JudgedExperiment::invalid)) {
      return Status.INVALID;
    }
    if (endedBy(Failure.Kind.INTERRUPTED)) {
      return Status.INTERRUPTED;
    }
    if (gate.stream().anyMatch(GateCheck::failed)) {
      return Status.GATE_FAILED;
    }
    if (expectations().stream().anyMatch(e -> e.result() == CheckedExpectation.Result.FAILED)) {
      return Status.EXPECTATION_FAILED;
    }
    boolean undecided =
        gate.stream().anyMatch(GateCheck::undecided)
            || expectations().stream().anyMatch(CheckedExpectation::undecidedTimes);
    return undecided && !run.rules().allowUndecided() ? Status.UNDECIDED : Status.PASSED;
  }

  private boolean endedBy(Failure.Kind kind) {
    return experiments.stream().anyMatch(each -> each.endedBy(kind));
  }

  /** False for an exact gate, which times nothing. */
  public boolean timed() {
    return !(run.gate() instanceof GateTerms.Exact);
  }
}
