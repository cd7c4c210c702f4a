package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.Timeline;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which calls are made when. Only one variant runs at a time. */
public interface Schedule {
  /**
   * What became of one case in a round.
   *
   * @param source the case itself or, for a mix, one of its variant's
   */
  record Observation(
      CaseId id,
      BenchmarkCase source,
      Sample.Outcome outcome,
      Timing timing,
      Saturation saturation,
      @Nullable Timeline timeline) {
    public Observation(
        BenchmarkCase source, Sample.Outcome outcome, Timing timing, Saturation saturation) {
      this(source.id(), source, outcome, timing, saturation, null);
    }
  }

  /** With whatever it has chosen itself, such as a rate. */
  Workload workload();

  /** All that it can time. */
  List<BenchmarkCase> cases();

  /** The cases that a round of these would time: more, if they cannot be taken apart. */
  default Set<BenchmarkCase> timedWith(Set<BenchmarkCase> chosen) {
    return chosen;
  }

  /** Nothing is recorded. */
  void warmUp(Set<BenchmarkCase> cases);

  /** Once, before the rounds: finds the parameter values that behave differently. */
  default void findStrata(Set<BenchmarkCase> cases, Samples samples) {}

  /** Times each of these cases once. Each has an observation, unless a call of it failed. */
  List<Observation> round(Set<BenchmarkCase> cases);
}
