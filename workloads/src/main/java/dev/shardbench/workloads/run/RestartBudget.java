package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Durations;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Foresees, before anything is started, whether a budget has room for the restarts of a ratio. */
final class RestartBudget {
  static final Duration SERVER_START = Duration.ofSeconds(15);

  private RestartBudget() {}

  /** Empty unless servers that we start are compared until settled, and the budget may not do. */
  static Optional<String> warning(Experiment experiment, RunOptions options) {
    Duration budget = options.budgetFor(experiment);
    int servers = restartedServers(experiment);
    if (servers == 0
        || options.stoppingFor(experiment, budget).rule() != Stopping.Rule.UNTIL_SETTLED
        || fits(experiment, options, servers, budget)) {
      return Optional.empty();
    }
    // A longer budget has longer warm-ups and rounds, up to a limit.
    long minutes = budget.toMinutes() + 1;
    while (!fits(experiment, options, servers, Duration.ofMinutes(minutes))) {
      minutes++;
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "The budget of %d s may be too short for a ratio, which needs %d restarts of %d servers, each with a warm-up. Try --budget %dm",
            budget.toSeconds(),
            ComparisonState.MIN_LAUNCHES,
            servers,
            minutes));
  }

  private static boolean fits(
      Experiment experiment, RunOptions options, int servers, Duration budget) {
    Durations durations = options.durationsFor(experiment, budget);
    Duration launch = SERVER_START.multipliedBy(servers).plus(durations.maxWarmUp());
    for (Request request : experiment.requests()) {
      launch =
          launch.plus(
              request
                  .workload()
                  .timeInRound(request.name(), durations)
                  .multipliedBy(request.calls().size()));
    }
    return launch.multipliedBy(ComparisonState.MIN_LAUNCHES).compareTo(budget) <= 0;
  }

  private static int restartedServers(Experiment experiment) {
    Set<Object> servers = new HashSet<>();
    for (Variant variant : experiment.variants()) {
      for (Variant baseline : experiment.variants()) {
        Set<Object> pair = new HashSet<>();
        Stream.of(variant, baseline)
            .forEach(each -> each.target().serverToStart().ifPresent(pair::add));
        if (pair.size() == 2 && variant.baselines().contains(baseline.name())) {
          servers.addAll(pair);
        }
      }
    }
    return servers.size();
  }
}
