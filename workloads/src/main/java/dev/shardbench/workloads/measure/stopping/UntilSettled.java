package dev.shardbench.workloads.measure.stopping;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.ComparisonState.Need;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Spends an experiment's budget on the comparisons that are not settled. */
public final class UntilSettled {
  private static final Duration REPORT_EVERY = Duration.ofSeconds(15);

  /** About what a warm server needs. */
  private static final Duration WARM_UP_AFTER_BUILD = Duration.ofSeconds(10);

  /** Judging takes longer as the samples pile up, so it waits until they have grown by a tenth. */
  private static final int ROUNDS_PER_LOOK = 10;

  /** The cases that wait for each remedy, and the indices to build again. */
  private record Wanted(
      Set<BenchmarkCase> rounds, Set<BenchmarkCase> launch, Set<LoadedData> data) {
    Set<BenchmarkCase> all() {
      Set<BenchmarkCase> all = new LinkedHashSet<>(rounds);
      all.addAll(launch);
      return all;
    }
  }

  private final Sampler sampler;
  private final Duration budget;
  private final Clock clock;
  private final Progress progress;
  private final long start;
  private long reportedAt;

  public UntilSettled(Sampler sampler, Duration budget, Clock clock, Progress progress) {
    this.sampler = sampler;
    this.budget = budget;
    this.clock = clock;
    this.progress = progress;
    start = clock.nanos();
    reportedAt = start;
  }

  /** Everything gets one round, whatever the budget. */
  public void run(Supplier<List<ComparisonState>> judge) {
    Set<BenchmarkCase> open = sampler.cases();
    sampler.launch(open);
    sampler.round(open);
    warnIfLaunchesDoNotFit(open);
    int rounds = 1;
    long waited = 0;
    while (true) {
      List<ComparisonState> states = judge.get();
      Wanted wanted = wanted(states);
      open = wanted.all();
      report(states, open.isEmpty());
      if (open.isEmpty()) {
        return;
      }
      // Rounds may hold up a launch or index build for as long as that would take.
      boolean due =
          !wanted.launch().isEmpty()
              && (wanted.rounds().isEmpty() || waited >= cost(wanted.data()));
      if (due || needsLaunchNow(open)) {
        if (!wanted.data().isEmpty()) {
          progress.step("Building the indices again, for a close verdict");
          sampler.reload(wanted.data());
        }
        sampler.launch(open);
        sampler.round(open);
        rounds = 1;
        waited = 0;
      } else {
        for (int left = 1 + rounds / ROUNDS_PER_LOOK; left > 0 && fits(0, 1); left--) {
          sampler.round(wanted.rounds());
          rounds++;
          waited += wanted.launch().isEmpty() ? 0 : sampler.roundNanos();
        }
        if (!fits(0, 1)) {
          report(judge.get(), true);
          return;
        }
      }
    }
  }

  /** The first launch shows what the others will take. */
  private void warnIfLaunchesDoNotFit(Set<BenchmarkCase> cases) {
    int more = ComparisonState.MIN_LAUNCHES - 1;
    if (sampler.hasJvmsToReplace(cases) && !fits(more * sampler.launchNanos(), more)) {
      progress.remark(
          String.format(
              Locale.ROOT,
              "The budget is too short for a ratio: that needs %d more %s of about %d s each, and %d s are left. Raise --budget",
              more,
              sampler.restartsServers() ? "restarts" : "forks",
              Duration.ofNanos(sampler.launchNanos() + sampler.roundNanos()).toSeconds(),
              Math.max(0, left().toSeconds())));
    }
  }

  /** Slow rounds must leave room for the launches without which there is no verdict. */
  private boolean needsLaunchNow(Set<BenchmarkCase> open) {
    int launches = sampler.launches();
    return launches < ComparisonState.MIN_LAUNCHES
        && clock.nanos() - start + sampler.roundNanos()
            > budget.toNanos() / ComparisonState.MIN_LAUNCHES * launches
        && sampler.hasJvmsToReplace(open)
        && fits(sampler.launchNanos(), 1);
  }

  /** For each comparison, the first of its needs that can be met within the budget. */
  private Wanted wanted(List<ComparisonState> states) {
    Wanted wanted = new Wanted(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    for (ComparisonState state : states) {
      List<BenchmarkCase> cases = state.needs().isEmpty() ? List.of() : casesOf(state);
      Set<LoadedData> data = new LinkedHashSet<>(wanted.data());
      cases.forEach(each -> data.add(each.data()));
      for (Need need : state.needs()) {
        boolean possible =
            switch (need) {
              case ROUNDS -> fits(0, 1);
              case LAUNCH -> fits(sampler.launchNanos(), 2);
              case INDEX_BUILD ->
                  data.stream().allMatch(LoadedData::canReload) && fits(cost(data), 4);
            };
        if (possible) {
          (need == Need.ROUNDS ? wanted.rounds() : wanted.launch()).addAll(cases);
          wanted.data().addAll(need == Need.INDEX_BUILD ? data : Set.of());
          break;
        }
      }
    }
    return wanted;
  }

  /** A mix is no case of its own: it stands for all those of its variants. */
  private List<BenchmarkCase> casesOf(ComparisonState state) {
    List<BenchmarkCase> ofVariants =
        sampler.cases().stream()
            .filter(each -> each.problem() == null)
            .filter(
                each ->
                    each.id().variant().equals(state.variant())
                        || each.id().variant().equals(state.baseline()))
            .toList();
    List<BenchmarkCase> own =
        ofVariants.stream().filter(each -> each.id().request().equals(state.request())).toList();
    return own.isEmpty() ? ofVariants : own;
  }

  /** Of building these indices, and the launch that follows. */
  private long cost(Set<LoadedData> data) {
    return sampler.launchNanos()
        + (data.isEmpty() ? 0 : WARM_UP_AFTER_BUILD.toNanos())
        + data.stream().mapToLong(each -> each.loadTime().toNanos()).sum();
  }

  private boolean fits(long nanos, int rounds) {
    return nanos + rounds * sampler.roundNanos() <= left().toNanos();
  }

  private Duration left() {
    return budget.minusNanos(clock.nanos() - start);
  }

  private void report(List<ComparisonState> states, boolean last) {
    if (last || clock.nanos() - reportedAt >= REPORT_EVERY.toNanos()) {
      reportedAt = clock.nanos();
      int settled = (int) states.stream().filter(ComparisonState::settled).count();
      progress.settled(settled, states.size(), last ? Duration.ZERO : left());
    }
  }
}
