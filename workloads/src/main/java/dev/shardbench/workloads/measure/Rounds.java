package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.target.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Measures some of an experiment's requests round by round. */
public final class Rounds {
  private final List<Contest> contests;
  private final @Nullable LoadContest load;
  private final BalancedOrder<Contest> order;
  private final List<LocalCluster> restarted;
  private final Pace pace;
  private final Progress progress;
  private int round;
  private int launch;

  /**
   * Nothing runs yet.
   *
   * @param load if set, it is measured, and the contests only warm the servers
   * @param restarted the servers that get a fresh JVM for each launch
   */
  public Rounds(
      List<Contest> contests,
      @Nullable LoadContest load,
      List<LocalCluster> restarted,
      Pace pace,
      Random random,
      Progress progress) {
    this.contests = contests;
    this.load = load;
    this.order = new BalancedOrder<>(contests, random);
    this.restarted = restarted;
    this.pace = pace;
    this.progress = progress;
  }

  /**
   * Shares the rounds evenly among the launches, rounding up.
   *
   * @param warm whether earlier rounds have warmed the servers
   */
  public void measure(int rounds, int restarts, boolean warm) {
    int launches = restarted.isEmpty() ? 1 : Math.min(restarts, rounds);
    int perLaunch = (rounds + launches - 1) / launches;
    int total = launches * perLaunch;
    long warmingNanos = 0;
    long roundNanos = 0;
    for (int done = 0; done < total; done++) {
      long start = System.nanoTime();
      if (done % perLaunch == 0) {
        beginLaunch(warm);
        warmingNanos = System.nanoTime() - start;
        start = System.nanoTime();
      }
      round++;
      if (load == null) {
        order.next().forEach(contest -> contest.measure(round, launch));
      } else {
        load.measure(round, launch);
      }
      roundNanos += System.nanoTime() - start;
      int left = total - done - 1;
      long nanosLeft = roundNanos / (done + 1) * left + warmingNanos * (left / perLaunch);
      progress.roundEnded(done + 1, total, Duration.ofNanos(nanosLeft));
    }
  }

  /** The first launch restarts too, so that no sample comes from a JVM that did the loading. */
  private void beginLaunch(boolean warm) {
    launch++;
    if (warm && restarted.isEmpty()) {
      return;
    }
    for (LocalCluster cluster : restarted) {
      progress.step("Restarting " + cluster.name());
      cluster.restart();
    }
    progress.step("Warming up");
    WarmUp.run(contests, pace);
    if (load != null) {
      load.warmUp();
    }
  }
}
