package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.Report;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.workloads.worker.Messages;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Where a command's files go. Nothing is made or removed until there is something to write. */
final class OutputFolder {
  private static final int PROBE_BYTES = 1 << 20;

  private final Console console;
  private Path path;
  private boolean mustBeNew;

  private OutputFolder(Path path, boolean mustBeNew, Console console) {
    this.path = path;
    this.mustBeNew = mustBeNew;
    this.console = console;
  }

  /**
   * The folder that the user named. Refuses one in which these files would replace somebody else's.
   */
  static OutputFolder named(Path path, Console console, OutputFiles... written) throws IOException {
    checkWritable(path);
    List<String> foreign = new ArrayList<>();
    for (OutputFiles files : written) {
      files.foreignIn(path).forEach(file -> foreign.add(file.toString()));
    }
    if (!foreign.isEmpty()) {
      throw new IOException(
          "Shardbench did not write "
              + String.join(", ", foreign)
              + ", and will not overwrite that. Name another folder with --out");
    }
    return new OutputFolder(path, false, console);
  }

  /** A new folder of this name or, if that is taken, with a number after it. */
  static OutputFolder unique(Path path, Console console) throws IOException {
    checkWritable(path);
    return new OutputFolder(path, true, console);
  }

  /** Finds a full or read-only folder before the time is spent, and leaves no trace. */
  private static void checkWritable(Path path) throws IOException {
    Path existing = path.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    Path probe = existing.resolve(".shardbench-" + UUID.randomUUID());
    try {
      AtomicFile.write(probe, " ".repeat(PROBE_BYTES));
      Files.delete(probe);
    } catch (AtomicFile.WriteException e) {
      throw new AtomicFile.WriteException("to " + path, (IOException) requireNonNull(e.getCause()));
    }
  }

  /** The folder to write into. Making a new one is atomic, so two runs never get the same. */
  Path claim() throws IOException {
    Path wanted = path;
    for (int number = 2; mustBeNew; number++) {
      Files.createDirectories(wanted.toAbsolutePath().getParent());
      try {
        Files.createDirectory(path);
        mustBeNew = false;
      } catch (FileAlreadyExistsException taken) {
        path = wanted.resolveSibling(wanted.getFileName() + "-" + number);
      }
    }
    return path;
  }

  /** Saves the record of a run that goes on, also if this fails. */
  void saveSoFar(RunRecord run) {
    try {
      if (!sawNothing(run)) {
        write(run);
      }
    } catch (IOException e) {
      console.remark(Messages.of(e));
    }
  }

  /** Saves the record, shows its verdicts and returns the exit status. */
  int save(RunRecord run) throws IOException {
    Report report = Report.of(run);
    if (sawNothing(run)) {
      console.traces(run);
      // An earlier report in this folder is worth more than this one.
      run.experiments().stream()
          .flatMap(experiment -> Stream.ofNullable(experiment.failure()))
          .map(Failure::message)
          .distinct()
          .forEach(console::remark);
      return report.exitStatus();
    }
    try {
      write(run);
    } catch (IOException e) {
      console.result(report);
      throw new IOException(Messages.of(e) + "\n" + rescue(run), e);
    }
    return draw(report);
  }

  int draw(Report report) throws IOException {
    console.traces(report.judged().run());
    console.result(report);
    OutputFiles.REPORTS.removeFrom(claim());
    console.result("Report: " + report.write(claim()).toAbsolutePath().normalize());
    return report.exitStatus();
  }

  /** An earlier run's reports go first, so that they never stand beside this run's record. */
  private void write(RunRecord run) throws IOException {
    OutputFiles.REPORTS.removeFrom(claim());
    RunFile.write(run, claim().resolve(RunFile.NAME));
  }

  private static String rescue(RunRecord run) {
    try {
      Path rescued = Files.createTempDirectory("shardbench-rescued-").resolve(RunFile.NAME);
      RunFile.write(run, rescued);
      return "The rounds are saved. Draw them with: shardbench report " + rescued;
    } catch (IOException e) {
      return "The rounds could not be saved elsewhere either. " + Messages.of(e);
    }
  }

  private static boolean sawNothing(RunRecord run) {
    return !run.experiments().isEmpty()
        && run.leftovers().isEmpty()
        && run.experiments().stream()
            .allMatch(
                experiment -> experiment.failure() != null && experiment.requests().isEmpty());
  }
}
