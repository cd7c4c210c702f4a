package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.HostLoad;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.measure.Schedule;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.targets.Deployment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rounds of a session's cases, from the first until they are cleared. */
final class Measuring implements AutoCloseable {
  private final Samples samples = new Samples();
  private final RoundWatch watch;
  private final Sampler sampler;
  private final List<String> notes = new ArrayList<>();

  /** Nothing is sent yet. {@code requests} hold each request's cases. */
  Measuring(
      Collection<List<VerifiedCase>> requests,
      Durations durations,
      RunContext context,
      Runnable afterRound) {
    List<Deployment> deployments =
        requests.stream().flatMap(List::stream).map(each -> each.deployed().deployment()).toList();
    watch = new RoundWatch(context, deployments, samples, afterRound);
    Map<Workload, List<Workload.Cases>> byWorkload = new LinkedHashMap<>();
    for (List<VerifiedCase> all : requests) {
      List<BenchmarkCase> timed =
          all.stream()
              .filter(each -> isWorthTiming(each, all))
              .map(VerifiedCase::benchmark)
              .toList();
      if (!timed.isEmpty()) {
        byWorkload
            .computeIfAbsent(all.get(0).request().workload(), any -> new ArrayList<>())
            .add(new Workload.Cases(timed, all.get(0).checked()));
      }
    }
    Random random = new Random(context.options().seed());
    Map<Workload, Schedule> schedules = new LinkedHashMap<>();
    byWorkload.forEach(
        (workload, cases) ->
            schedules.put(workload, workload.schedule(cases, durations, context.clock(), random)));
    sampler = new Sampler(schedules, samples, context.clock(), context.progress(), watch);
  }

  /** It has answered, and not all of its comparisons are invalid. */
  private static boolean isWorthTiming(VerifiedCase one, List<VerifiedCase> all) {
    List<AnswerCheck> checks = new ArrayList<>(one.answers().values());
    all.forEach(
        other ->
            Optional.ofNullable(other.answers().get(one.id().variant())).ifPresent(checks::add));
    return one.benchmark().problem() == null
        && (checks.isEmpty()
            || checks.stream().anyMatch(check -> check.status() != AnswerCheck.Status.DIFFERENT));
  }

  /** Makes the rounds that {@code rounds} asks for, as long as the clusters keep their nodes. */
  void run(Consumer<Sampler> rounds) {
    try {
      if (!sampler.cases().isEmpty()) {
        rounds.accept(sampler);
        watch.checkNodes();
      }
    } catch (RoundWatch.NodesChanged e) {
      notes.add(
          "Measuring ended early, since "
              + e.getMessage()
              + ". Only the rounds before that count.");
    }
  }

  Samples samples() {
    return samples;
  }

  Sampler sampler() {
    return sampler;
  }

  List<String> notes() {
    return notes;
  }

  @Nullable HostLoad hostLoad() {
    return watch.hostLoad();
  }

  @Override
  public void close() {
    sampler.close();
  }
}
