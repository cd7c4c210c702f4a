package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Server;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Takes rounds of a schedule, and between them replaces JVMs and loads data again. */
public final class Sampler implements AutoCloseable {
  private final Schedule schedule;
  private final List<BenchmarkCase> cases;
  private final Samples samples;
  private final Clock clock;
  private final Progress progress;
  private final Set<BenchmarkCase> warm = new HashSet<>();
  private final Map<LoadedData, Integer> reloads = new HashMap<>();
  private int launch;
  private int round;
  private long launchNanos;
  private long roundNanos;

  public Sampler(Schedule schedule, Samples samples, Clock clock, Progress progress) {
    this.schedule = schedule;
    cases = schedule.cases();
    this.samples = samples;
    this.clock = clock;
    this.progress = progress;
  }

  /**
   * Times everything so many times, spread evenly over the launches.
   *
   * @param restarts the launches if two servers are compared
   * @param forks the launches otherwise, if anything runs in a fork
   */
  public void fixedRounds(int rounds, int restarts, int forks) {
    Set<BenchmarkCase> all = new LinkedHashSet<>(cases());
    int launches =
        Math.min(rounds, !hasJvmsToReplace(all) ? 1 : servers(all).isEmpty() ? forks : restarts);
    for (int done = 0; done < rounds; done++) {
      if (done * launches / rounds == launch) {
        launch(all);
      }
      round(all);
      progress.roundEnded(
          done + 1,
          rounds,
          Duration.ofNanos(roundNanos * (rounds - done - 1) + launchNanos * (launches - launch)));
    }
  }

  List<BenchmarkCase> cases() {
    return cases;
  }

  int launches() {
    return launch;
  }

  /** Whether a launch would replace any JVM of these cases. */
  boolean hasJvmsToReplace(Set<BenchmarkCase> cases) {
    return !servers(cases).isEmpty()
        || cases.stream().anyMatch(each -> each.driver().fork().isPresent());
  }

  /** What the last launch took, with its warm-up. */
  long launchNanos() {
    return launchNanos;
  }

  long roundNanos() {
    return roundNanos;
  }

  /** Loading also changes what a server has compiled, so every case is cold afterwards. */
  void reload(Collection<LoadedData> data) {
    endForks();
    for (LoadedData each : data) {
      each.reload();
      reloads.merge(each, 1, Integer::sum);
    }
    warm.clear();
  }

  /** The first launch restarts too, so that no sample comes from a JVM that did the loading. */
  void launch(Set<BenchmarkCase> chosen) {
    Set<BenchmarkCase> cases = schedule.timedWith(chosen);
    Set<Server> servers = servers(cases);
    Set<Jvm> replaced = new HashSet<>(forks());
    replaced.addAll(servers);
    Predicate<BenchmarkCase> stays = each -> Collections.disjoint(each.jvms(), replaced);
    endForks();
    warm.removeIf(stays.negate());
    // A server that stays up is warmed apart, since its first warm-up is no part of later launches.
    warmUp(cases.stream().filter(stays).toList());
    long start = clock.nanos();
    for (Server server : servers) {
      progress.step("Restarting " + server.name());
      server.restart();
    }
    warmUp(cases);
    launchNanos = clock.nanos() - start;
    if (++launch == 1) {
      schedule.sweep(samples);
    }
  }

  void round(Set<BenchmarkCase> chosen) {
    Set<BenchmarkCase> cases = schedule.timedWith(chosen);
    warmUp(cases);
    // A mix has its variant's data.
    Map<CaseId, Integer> loads = new HashMap<>();
    for (BenchmarkCase each : cases) {
      int load = 1 + reloads.getOrDefault(each.data(), 0);
      loads.putIfAbsent(new CaseId(TrafficPlan.MIX, each.id().variant()), load);
      loads.put(each.id(), load);
    }
    long start = clock.nanos();
    round++;
    schedule.round(
        cases, seen -> samples.append(launch, requireNonNull(loads.get(seen.id())), round, seen));
    roundNanos = clock.nanos() - start;
  }

  /** Those of them that are cold. */
  public void warmUp(Collection<BenchmarkCase> cases) {
    Set<BenchmarkCase> cold = new LinkedHashSet<>(cases);
    cold.removeAll(warm);
    if (!cold.isEmpty()) {
      progress.step("Warming up");
      schedule.warmUp(cold);
      warm.addAll(cold);
    }
  }

  private static Set<Server> servers(Set<BenchmarkCase> cases) {
    Set<Server> servers = new LinkedHashSet<>();
    for (BenchmarkCase each : cases) {
      cases.stream()
          .filter(each::hasBaseline)
          .forEach(baseline -> servers.addAll(each.serversToRestart(baseline)));
    }
    return servers;
  }

  private List<Jvm> forks() {
    return cases().stream().flatMap(each -> each.driver().fork().stream()).distinct().toList();
  }

  private void endForks() {
    forks().forEach(Jvm::restart);
  }

  @Override
  public void close() {
    endForks();
  }
}
