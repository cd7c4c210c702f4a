package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.Report;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/** Where a run's record and reports go. */
record OutputFolder(Path path, Console console) {
  private static final int PROBE_BYTES = 1 << 20;

  /** Finds a full or read-only folder before the time is spent, and leaves no trace. */
  void checkWritable() throws IOException {
    Path existing = path.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    Path probe = existing.resolve(".shardbench-" + UUID.randomUUID());
    try {
      AtomicFile.write(probe, " ".repeat(PROBE_BYTES));
      Files.delete(probe);
    } catch (IOException e) {
      String message = String.valueOf(e.getMessage());
      throw new IOException(message.replace(probe.toString(), "to " + path), e);
    }
  }

  /** Saves the record, shows its verdicts and returns the exit status. */
  int save(RunRecord run) throws IOException {
    Report report = Report.of(run);
    if (!run.experiments().isEmpty()
        && run.experiments().stream()
            .allMatch(
                experiment -> experiment.failure() != null && experiment.requests().isEmpty())) {
      // Nothing was seen, so an earlier report in this folder is worth more than this one.
      run.experiments().stream()
          .flatMap(experiment -> Stream.ofNullable(experiment.failure()))
          .forEach(failure -> console.remark(failure.message()));
      return report.exitStatus();
    }
    try {
      RunFile.write(run, path.resolve(RunFile.NAME));
    } catch (IOException e) {
      console.result(report.console());
      Path rescued = Files.createTempDirectory("shardbench-rescued-").resolve(RunFile.NAME);
      RunFile.write(run, rescued);
      throw new IOException(
          e.getMessage() + "\nThe rounds are saved. Draw them with: shardbench report " + rescued,
          e);
    }
    return draw(report);
  }

  int draw(Report report) throws IOException {
    console.result(report.console());
    console.result("Report: " + report.write(path).toAbsolutePath().normalize());
    return report.exitStatus();
  }
}
