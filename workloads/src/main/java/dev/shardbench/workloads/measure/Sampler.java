package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Server;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Takes rounds of some schedules, and between them replaces JVMs and builds indices again. */
public final class Sampler implements AutoCloseable {
  /** Is called while nothing is being timed. An exception that it throws ends the measuring. */
  public interface RoundListener {
    void beforeRound();

    void afterRound();
  }

  private final Map<Workload, Schedule> schedules;
  private final Set<BenchmarkCase> cases = new LinkedHashSet<>();
  private final Samples samples;
  private final Clock clock;
  private final Progress progress;
  private final RoundListener listener;
  private final Set<BenchmarkCase> warm = new HashSet<>();
  private int launch;
  private int round;
  private long launchNanos;
  private long roundNanos;

  public Sampler(
      Map<Workload, Schedule> schedules,
      Samples samples,
      Clock clock,
      Progress progress,
      RoundListener listener) {
    this.schedules = schedules;
    schedules.values().forEach(schedule -> cases.addAll(schedule.cases()));
    this.samples = samples;
    this.clock = clock;
    this.progress = progress;
    this.listener = listener;
  }

  public Set<BenchmarkCase> cases() {
    return new LinkedHashSet<>(cases);
  }

  /** Its cases get no more rounds. */
  public void drop(String variant) {
    cases.removeIf(each -> each.id().variant().equals(variant));
  }

  /** With whatever its schedule has chosen. */
  public Workload asScheduled(Workload planned) {
    return Optional.ofNullable(schedules.get(planned)).map(Schedule::workload).orElse(planned);
  }

  public int launches() {
    return launch;
  }

  /** Whether two servers are compared, which a launch restarts. */
  public boolean restartsServers() {
    return !servers(cases).isEmpty();
  }

  /** Whether a launch would replace any JVM of these cases. */
  public boolean hasJvmsToReplace(Set<BenchmarkCase> chosen) {
    return !servers(chosen).isEmpty()
        || chosen.stream().anyMatch(each -> each.driver().fork().isPresent());
  }

  /** What the last launch took, with its warm-up. */
  public long launchNanos() {
    return launchNanos;
  }

  public long roundNanos() {
    return roundNanos;
  }

  /** Indexing also changes what a server has compiled, so every case is cold afterwards. */
  public void reload(Collection<LoadedData> data) {
    endForks();
    data.forEach(LoadedData::reload);
    warm.clear();
  }

  /** The first launch restarts too, so that no sample comes from a JVM that did the loading. */
  public void launch(Set<BenchmarkCase> chosen) {
    Set<BenchmarkCase> timed = timedWith(chosen);
    Set<Server> servers = servers(timed);
    Set<Jvm> replaced = new HashSet<>(forks());
    replaced.addAll(servers);
    Predicate<BenchmarkCase> stays = each -> Collections.disjoint(each.jvms(), replaced);
    endForks();
    warm.removeIf(stays.negate());
    // A server that stays up is warmed apart, since its first warm-up is no part of later launches.
    warmUp(timed.stream().filter(stays).toList());
    long start = clock.nanos();
    for (Server server : servers) {
      progress.step("Restarting " + server.name());
      server.restart();
    }
    warmUp(timed);
    launchNanos = clock.nanos() - start;
    if (++launch == 1) {
      forEachSchedule(timed, (schedule, own) -> schedule.findStrata(own, samples));
    }
  }

  /** Every case that has not failed before gets a sample, whatever becomes of it. */
  public void round(Set<BenchmarkCase> chosen) {
    Set<BenchmarkCase> timed = timedWith(chosen);
    warmUp(timed);
    timed.removeIf(each -> each.problem() != null);
    listener.beforeRound();
    long start = clock.nanos();
    List<Schedule.Observation> seen = new ArrayList<>();
    forEachSchedule(timed, (schedule, own) -> seen.addAll(schedule.round(own)));
    roundNanos = clock.nanos() - start;
    seen.forEach(each -> timed.remove(each.source()));
    Timing none = Timing.of(Map.of());
    for (BenchmarkCase failed : timed) {
      seen.add(new Schedule.Observation(failed, Sample.Outcome.FAILED, none, Saturation.NONE));
    }
    round++;
    seen.forEach(each -> samples.append(launch, round, each));
    listener.afterRound();
  }

  /** Those of them that are cold. */
  public void warmUp(Collection<BenchmarkCase> chosen) {
    Set<BenchmarkCase> cold = new LinkedHashSet<>(chosen);
    cold.removeAll(warm);
    if (!cold.isEmpty()) {
      progress.step("Warming up");
      forEachSchedule(cold, Schedule::warmUp);
      warm.addAll(cold);
    }
  }

  private Set<BenchmarkCase> timedWith(Set<BenchmarkCase> chosen) {
    Set<BenchmarkCase> timed = new LinkedHashSet<>();
    forEachSchedule(chosen, (schedule, own) -> timed.addAll(schedule.timedWith(own)));
    timed.retainAll(cases);
    return timed;
  }

  private void forEachSchedule(
      Set<BenchmarkCase> chosen, BiConsumer<Schedule, Set<BenchmarkCase>> action) {
    for (Schedule schedule : schedules.values()) {
      Set<BenchmarkCase> own = new LinkedHashSet<>(schedule.cases());
      own.retainAll(chosen);
      if (!own.isEmpty()) {
        action.accept(schedule, own);
      }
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
    return schedules.values().stream()
        .flatMap(schedule -> schedule.cases().stream())
        .flatMap(each -> each.driver().fork().stream())
        .distinct()
        .toList();
  }

  private void endForks() {
    forks().forEach(Jvm::restart);
  }

  @Override
  public void close() {
    endForks();
  }
}
