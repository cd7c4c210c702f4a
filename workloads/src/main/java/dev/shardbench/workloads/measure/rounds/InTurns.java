package dev.shardbench.workloads.measure.rounds;

import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Workload;
import java.util.List;
import java.util.Random;

/** A workload whose variants take turns at one call at a time. */
interface InTurns extends Workload {
  /** Whether each call is long enough to be a whole turn, around which the counters can be read. */
  default boolean hasLongCalls() {
    return false;
  }

  @Override
  default Schedule schedule(List<Cases> requests, Durations durations, Clock clock, Random random) {
    return new AlternatingSchedule(this, requests, durations, clock, random);
  }
}
