package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.worker.Messages;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs experiment files. Whatever happens on the way, what was seen ends up in the record.
 *
 * @param soFar is handed the record after each experiment
 */
public record Runner(
    RunOptions options, StoppingRule rule, Progress progress, Consumer<RunRecord> soFar) {
  private static final Failure NOT_RUN =
      new Failure(
          Failure.Kind.INTERRUPTED, "The run was interrupted before this experiment ended.");

  /** Runs the points of each sweep in turn. A failure ends its sweep. */
  public RunRecord run(List<List<Experiment>> sweeps) {
    return run(sweeps, experiment -> new ExperimentSession(experiment, options, rule));
  }

  /** Finds the best of the layouts that these keys and shard counts make of the first variant. */
  public RunRecord advise(Experiment experiment, List<String> keys, List<Integer> shards) {
    Advisor advisor = new Advisor(experiment, keys, shards, options, rule);
    return run(List.of(List.of(experiment)), any -> advisor);
  }

  private RunRecord run(List<List<Experiment>> sweeps, Function<Experiment, Job> jobs) {
    Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    // Those still to come count as interrupted, so that a part of a run never passes for the whole.
    List<ExperimentRun> runs = new ArrayList<>();
    sweeps.forEach(
        sweep ->
            sweep.forEach(
                each -> runs.add(new ExperimentSession(each, options, rule).record(NOT_RUN))));
    List<Leftover> leftovers = new ArrayList<>();
    Instant now = Optional.ofNullable(options.exact()).map(RunOptions.Exact::now).orElse(started);
    int next = 0;
    for (List<Experiment> sweep : sweeps) {
      if (Scratch.isJvmStopping()) {
        break;
      }
      // Each file gets fresh servers, since what a JVM ran before changes its speed.
      Resources resources = new Resources(progress);
      try (resources) {
        boolean failed = false;
        for (int point = 0; point < sweep.size() && !failed; point++) {
          progress.experimentBegan(sweep.get(point).heading(), next + 1, runs.size());
          ExperimentRun run = attempt(jobs.apply(sweep.get(point)), resources, now);
          failed = run.failure() != null;
          runs.subList(next, next + (failed ? sweep.size() - point : 1)).clear();
          runs.add(next++, run);
          soFar.accept(record(started, runs, leftovers));
        }
      }
      leftovers.addAll(resources.leftovers());
    }
    return record(started, runs, leftovers);
  }

  private ExperimentRun attempt(Job session, Resources resources, Instant now) {
    try {
      return session.run(resources, now, Clock.SYSTEM);
    } catch (RuntimeException e) {
      if (Scratch.isJvmStopping()) {
        return session.record(new Failure(Failure.Kind.INTERRUPTED, "The run was interrupted."));
      }
      Optional<String> lost =
          e instanceof ExperimentException ? Optional.empty() : resources.lostServer();
      boolean requests = e instanceof CallException || (lost.isPresent() && session.isDeployed());
      return session.record(
          new Failure(
              requests ? Failure.Kind.REQUESTS : Failure.Kind.INPUT,
              Messages.of(e) + lost.map(ending -> "\n" + ending).orElse("")));
    }
  }

  private RunRecord record(Instant started, List<ExperimentRun> runs, List<Leftover> leftovers) {
    return new RunRecord(
        RunRecord.FORMAT_VERSION,
        version(),
        started.toString(),
        options.seed(),
        options.quick(),
        options.command(),
        ThisMachine.DESCRIPTION,
        runs,
        null,
        leftovers,
        JudgingRules.current(options.allowUndecided()));
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Runner.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
