package dev.shardbench.workloads.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.Machine;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.experiment.Mistakes;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.target.Progress;
import dev.shardbench.workloads.target.Workbench;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.Messages;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;

/** Runs experiment files. Whatever happens on the way, what was seen ends up in the record. */
public final class Runner {
  private Runner() {}

  /**
   * Runs the points of each sweep in turn.
   *
   * @param timing is handed each experiment once it is loaded and its answers are checked
   * @param soFar is handed the record after each experiment
   */
  public static RunRecord run(
      List<List<Experiment>> sweeps,
      RunOptions options,
      Progress progress,
      Consumer<Trial> timing,
      Consumer<RunRecord> soFar) {
    Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    List<Experiment> pending = new ArrayList<>(sweeps.stream().flatMap(List::stream).toList());
    int total = pending.size();
    List<ExperimentRun> runs = new ArrayList<>();
    List<Leftover> leftovers = new ArrayList<>();
    for (List<Experiment> sweep : sweeps) {
      if (Scratch.isJvmStopping()) {
        break;
      }
      // Each file gets fresh servers, since what a JVM ran before changes its speed.
      Workbench workbench = new Workbench(options.seed(), started, progress);
      try (workbench) {
        for (Experiment experiment : sweep) {
          progress.experimentBegan(heading(experiment), runs.size() + 1, total);
          Trial trial = new Trial(experiment, workbench, options, progress);
          Failure failure = attempt(trial, timing, workbench);
          runs.add(trial.record(failure));
          // A failure ends its sweep.
          pending
              .subList(0, failure == null ? 1 : sweep.size() - sweep.indexOf(experiment))
              .clear();
          soFar.accept(record(options, started, runs, pending, leftovers));
          if (failure != null) {
            break;
          }
        }
      }
      leftovers.addAll(workbench.leftovers());
    }
    return record(options, started, runs, pending, leftovers);
  }

  /**
   * The pending experiments count as interrupted, so that a part of a run never passes for the
   * whole.
   */
  private static RunRecord record(
      RunOptions options,
      Instant started,
      List<ExperimentRun> runs,
      List<Experiment> pending,
      List<Leftover> leftovers) {
    return new RunRecord(
        RunRecord.FORMAT_VERSION,
        version(),
        started.toString(),
        options.seed(),
        options.quick(),
        options.command(),
        machine(),
        Stream.concat(runs.stream(), pending.stream().map(Runner::notRun)).toList(),
        null,
        leftovers,
        JudgingRules.current(options.allowUndecided()));
  }

  private static ExperimentRun notRun(Experiment experiment) {
    return new ExperimentRun(
        experiment.name(),
        experiment.title(),
        experiment.description(),
        experiment.point(),
        experiment.margin(),
        experiment.caches(),
        List.of(),
        List.of(),
        List.of(),
        experiment.expectations(),
        List.of(),
        new Failure(
            Failure.Kind.INTERRUPTED, "The run was interrupted before this experiment ended."),
        null);
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Runner.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  /** Gives the points of each file's sweep, or throws the mistakes of all the files at once. */
  public static List<List<Experiment>> parse(List<ExperimentFile> files, boolean quick) {
    Mistakes mistakes = new Mistakes();
    List<List<Experiment>> sweeps = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (ExperimentFile file : files) {
      if (!names.add(file.name())) {
        throw new ExperimentException(
            file.label() + ": this run already has an experiment named " + file.name());
      }
      mistakes.attempt(() -> sweeps.add(file.parse(quick)));
    }
    mistakes.report();
    return sweeps;
  }

  private static @Nullable Failure attempt(
      Trial trial, Consumer<Trial> timing, Workbench workbench) {
    try {
      trial.prepare();
      timing.accept(trial);
      return null;
    } catch (RuntimeException e) {
      if (Scratch.isJvmStopping()) {
        return new Failure(Failure.Kind.INTERRUPTED, "The run was interrupted.");
      }
      Optional<String> lost =
          e instanceof ExperimentException ? Optional.empty() : workbench.lostServer();
      boolean requests = e instanceof CallException || (lost.isPresent() && trial.hasAsked());
      return new Failure(
          requests ? Failure.Kind.REQUESTS : Failure.Kind.INPUT,
          Messages.of(e) + lost.map(ending -> "\n" + ending).orElse(""));
    }
  }

  static String heading(Experiment experiment) {
    SweepPoint point = experiment.point();
    return experiment.title()
        + (point == null ? "" : " (" + point.setting() + " " + point.value().asText() + ")");
  }

  private static Machine machine() {
    return new Machine(
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        processor(),
        Runtime.getRuntime().availableProcessors(),
        memoryBytes(),
        System.getProperty("java.vm.name") + " " + Runtime.version());
  }

  private static long memoryBytes() {
    try {
      return (Long)
          ManagementFactory.getPlatformMBeanServer()
              .getAttribute(
                  ManagementFactory.getOperatingSystemMXBean().getObjectName(), "TotalMemorySize");
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The JVM knows only the architecture. Linux's lscpu knows the model too. */
  private static String processor() {
    String architecture = System.getProperty("os.arch");
    try (BufferedReader lscpu = new ProcessBuilder("lscpu").start().inputReader(UTF_8)) {
      return lscpu
          .lines()
          .filter(line -> line.startsWith("Model name:"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip() + ", " + architecture)
          .findFirst()
          .orElse(architecture);
    } catch (IOException e) {
      return architecture;
    }
  }
}
