package dev.shardbench.workloads.measure;

/** The time by which schedules run. */
public interface Clock {
  Clock SYSTEM = System::nanoTime;

  long nanos();
}
