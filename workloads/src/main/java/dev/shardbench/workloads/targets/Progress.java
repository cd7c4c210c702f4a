package dev.shardbench.workloads.targets;

import java.time.Duration;

/** Hears what a run is doing. It is never called while something is being timed. */
public interface Progress {
  void experimentBegan(String title, int number, int experiments);

  /** The next step replaces it, so it may never be seen. */
  void step(String doing);

  /** What the user must see, such as a warning or how to undo a change. */
  void remark(String text);

  void roundEnded(int round, int rounds, Duration timeLeft);

  /** While measuring until settled. */
  void settled(int settled, int comparisons, Duration budgetLeft);
}
