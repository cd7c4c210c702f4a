package dev.shardbench.api;

import dev.shardbench.workloads.targets.Progress;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;

/** Hands a run's progress to the platform's logger. */
final class LoggedProgress implements Progress {
  private static final Logger LOG = System.getLogger("dev.shardbench");

  @Override
  public void experimentBegan(String title, int number, int experiments) {
    step(title);
  }

  @Override
  public void step(String doing) {
    LOG.log(Level.DEBUG, doing);
  }

  @Override
  public void remark(String text) {
    LOG.log(Level.INFO, text);
  }

  @Override
  public void roundEnded(int round, int rounds, Duration timeLeft) {}

  @Override
  public void settled(int settled, int comparisons, Duration budgetLeft) {}
}
