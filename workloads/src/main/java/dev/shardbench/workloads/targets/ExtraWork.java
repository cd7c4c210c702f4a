package dev.shardbench.workloads.targets;

/**
 * Plants a slowdown: a share of the calls, evenly spread, is made twice within its own time. The
 * work is real, and its size is known on any request and machine.
 */
public final class ExtraWork {
  private final double share;
  private double owed = 0.5;

  public ExtraWork(double share) {
    this.share = share;
  }

  /** Asked once for each call, on one thread. */
  public boolean repeatsThisCall() {
    owed += share;
    boolean due = owed >= 1;
    if (due) {
      owed--;
    }
    return due;
  }
}
