package dev.shardbench.workloads.targets;

import java.time.Duration;

/** Hears what a run is doing. It is never called while something is being timed. */
public interface Progress {
  void experimentBegan(String title, int number, int experiments);

  void step(String doing);

  void roundEnded(int round, int rounds, Duration timeLeft);

  /** While measuring until settled. */
  void settled(int settled, int comparisons, Duration budgetLeft);
}
