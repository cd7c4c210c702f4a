package dev.shardbench.workloads.clock;

import java.util.List;

/** The time by which schedules run. */
public interface Clock {
  Clock SYSTEM = new SystemClock();

  /** Work that is done in steps, none of which waits for a later time. */
  interface Task {
    /** The task has no more steps. */
    long DONE = Long.MAX_VALUE;

    /** Returns when the next step is due. Both times are nanoseconds from the start of the run. */
    long step(long now);
  }

  long nanos();

  /**
   * Runs the tasks side by side until all are done, and returns the processor time that they took.
   * Their first steps come shortly before the start, so that all are waiting when it comes.
   */
  long run(List<? extends Task> tasks);
}
