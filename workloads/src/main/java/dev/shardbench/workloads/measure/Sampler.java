package dev.shardbench.workloads.measure;

import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Server;
import java.time.Duration;
import java.util.Collection;

/** Runs schedules round by round, restarting and warming servers, and keeps their samples. */
public final class Sampler {
  private final Samples samples;
  private final Clock clock;
  private final Progress progress;
  private int stage;
  private int launch;
  private int round;

  public Sampler(Samples samples, Clock clock, Progress progress) {
    this.samples = samples;
    this.clock = clock;
    this.progress = progress;
  }

  /**
   * Runs one stage. The rounds are shared evenly among the launches, rounding up.
   *
   * @param restarted the servers that get fresh JVMs for each launch
   */
  public void run(Schedule schedule, Collection<Server> restarted, int rounds, int restarts) {
    stage++;
    int launches = restarted.isEmpty() ? 1 : Math.min(restarts, rounds);
    int perLaunch = (rounds + launches - 1) / launches;
    int total = launches * perLaunch;
    long launchNanos = 0;
    long roundNanos = 0;
    for (int done = 0; done < total; done++) {
      long start = clock.nanos();
      if (done % perLaunch == 0) {
        beginLaunch(schedule, restarted);
        launchNanos = clock.nanos() - start;
        start = clock.nanos();
      }
      round++;
      schedule.round(seen -> samples.append(stage, launch, round, seen));
      roundNanos += clock.nanos() - start;
      int left = total - done - 1;
      progress.roundEnded(
          done + 1,
          total,
          Duration.ofNanos(roundNanos / (done + 1) * left + launchNanos * (left / perLaunch)));
    }
  }

  /** The first launch restarts too, so that no sample comes from a JVM that did the loading. */
  private void beginLaunch(Schedule schedule, Collection<Server> restarted) {
    launch++;
    for (Server server : restarted) {
      progress.step("Restarting " + server.name());
      server.restart();
    }
    if (stage == 1 || !restarted.isEmpty()) {
      progress.step("Warming up");
      schedule.warmUp();
    }
  }
}
