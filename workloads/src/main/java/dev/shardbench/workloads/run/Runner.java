package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.CounterBaseline;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.measure.stopping.StoppingRule;
import dev.shardbench.workloads.provision.MachineTimes;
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
import java.util.stream.Collectors;

/**
 * Runs experiment files. Whatever happens on the way, what was seen ends up in the record.
 *
 * @param soFar is handed the record every minute, and after each experiment
 */
public record Runner(RunOptions options, Progress progress, Consumer<RunRecord> soFar) {
  static final Failure NOT_ENDED =
      new Failure(
          Failure.Kind.INTERRUPTED, "The run was interrupted before this experiment ended.");

  /** What a command does with one experiment, in a session of its own. */
  public interface Procedure {
    void run(Experiment experiment, Session session);

    /** Measures all its variants by this rule. */
    static Procedure comparing(StoppingRule rule) {
      return (experiment, session) -> {
        session.add(experiment);
        session.measure(rule);
        session.explain();
      };
    }
  }

  /** Runs the points of each sweep in turn. A failure ends its sweep. */
  public RunRecord run(List<List<Experiment>> sweeps, Procedure procedure) {
    Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    // Those still to come count as interrupted, so that a part of a run never passes for the whole.
    List<ExperimentRun> runs =
        sweeps.stream()
            .flatMap(List::stream)
            .map(this::notBegun)
            .collect(Collectors.toCollection(ArrayList::new));
    List<Leftover> leftovers = new ArrayList<>();
    Instant now =
        Optional.ofNullable(options.exact()).map(CounterBaseline.Counting::now).orElse(started);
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
          int position = next++;
          Consumer<ExperimentRun> save =
              run -> {
                runs.set(position, run);
                soFar.accept(record(options, started, runs, leftovers));
              };
          progress.experimentBegan(sweep.get(point).heading(), next, runs.size());
          ExperimentRun run =
              attempt(
                  procedure,
                  sweep.get(point),
                  new RunContext(options, resources, now, Clock.SYSTEM, MachineTimes::read, save));
          failed = run.failure() != null;
          runs.subList(next, next + (failed ? sweep.size() - point - 1 : 0)).clear();
          save.accept(run);
        }
      }
      leftovers.addAll(resources.leftovers());
    }
    return record(options, started, runs, leftovers);
  }

  private ExperimentRun notBegun(Experiment each) {
    return new ExperimentRun(
        each.name(),
        each.title(),
        each.description(),
        each.point(),
        each.margin(),
        each.caches(),
        List.of(),
        List.of(),
        List.of(),
        each.expectations(),
        each.notes(),
        NOT_ENDED,
        options.stoppingFor(each, options.budgetFor(each)),
        null,
        null,
        null);
  }

  /**
   * After Ctrl-C, a failure is only its consequence, and a step that outlived it has been cut
   * short.
   */
  private static ExperimentRun attempt(
      Procedure procedure, Experiment experiment, RunContext context) {
    Session session = new Session(experiment, context);
    Failure failure = null;
    try (session) {
      procedure.run(experiment, session);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      failure = failure(e, session);
    }
    return session.record(
        Scratch.isJvmStopping()
            ? new Failure(Failure.Kind.INTERRUPTED, "The run was interrupted.")
            : failure);
  }

  private static Failure failure(Throwable thrown, Session session) {
    String trace = Messages.internalTrace(thrown).orElse(null);
    Optional<String> lost =
        thrown instanceof ExperimentException || Scratch.isJvmStopping()
            ? Optional.empty()
            : session.context().resources().lostServer();
    boolean requests =
        thrown instanceof CallException || (lost.isPresent() && session.isDeployed());
    return new Failure(
        trace != null
            ? Failure.Kind.INTERNAL
            : requests ? Failure.Kind.REQUESTS : Failure.Kind.INPUT,
        Messages.of(thrown) + lost.map(ending -> "\n" + ending).orElse(""),
        trace);
  }

  /** Of a run on this machine. */
  public static RunRecord record(
      RunOptions options, Instant started, List<ExperimentRun> runs, List<Leftover> leftovers) {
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
