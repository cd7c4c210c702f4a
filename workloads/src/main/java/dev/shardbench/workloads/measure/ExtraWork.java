package dev.shardbench.workloads.measure;

import java.util.function.IntToDoubleFunction;

/**
 * A slowdown for a calibration: some calls, evenly spread, are made again within their own time.
 * The work is real, and its size is known on any request and machine.
 */
public final class ExtraWork {
  private final IntToDoubleFunction repeats;
  private double owed = 0.5;

  /** {@code repeats} gives, for a position in the sequence of values, its mean number of them. */
  public ExtraWork(IntToDoubleFunction repeats) {
    this.repeats = repeats;
  }

  /** Asked once for each call. */
  public int repeats(int position) {
    owed += repeats.applyAsDouble(position);
    int due = (int) owed;
    owed -= due;
    return due;
  }
}
