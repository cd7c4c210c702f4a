package dev.shardbench.workloads.measure.stopping;

import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.Set;

/**
 * Times everything so many times, spread evenly over the launches.
 *
 * @param restarts the launches if two servers are compared
 * @param forks the launches otherwise, if anything runs in a fork
 */
public record FixedRounds(int rounds, int restarts, int forks) {
  public void run(Sampler sampler, Progress progress) {
    Set<BenchmarkCase> all = sampler.cases();
    int launches =
        Math.min(
            rounds,
            !sampler.hasJvmsToReplace(all) ? 1 : sampler.restartsServers() ? restarts : forks);
    int launched = 0;
    for (int done = 0; done < rounds; done++) {
      if (done * launches / rounds == launched) {
        sampler.launch(all);
        launched++;
      }
      sampler.round(all);
      progress.roundEnded(
          done + 1,
          rounds,
          Duration.ofNanos(
              sampler.roundNanos() * (rounds - done - 1)
                  + sampler.launchNanos() * (launches - launched)));
    }
  }
}
