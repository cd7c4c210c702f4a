package dev.shardbench.ci.cli;

import dev.shardbench.reports.History;
import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.Report;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Draws a saved run's reports again, or the history of a folder of runs.")
final class ReportCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();

  @Parameters(
      paramLabel = "RUN.json-OR-DIR",
      description = "A run's record, or a folder with runs at any depth.")
  private Path file = Path.of(RunFile.NAME);

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the reports go. Default: beside the record, or in the folder.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    if (Files.isDirectory(file)) {
      OutputFolder folder =
          OutputFolder.named(out == null ? file : out, console, OutputFiles.HISTORY);
      History history = new History(file);
      console.result(history.console());
      console.result("History: " + history.write(folder.claim()).toAbsolutePath().normalize());
      return 0;
    }
    RunRecord run = RunFile.read(file);
    return out == null
        ? OutputFolder.named(file.toAbsolutePath().resolveSibling(""), console, OutputFiles.REPORTS)
            .draw(Report.of(run))
        : OutputFolder.named(out, console, OutputFiles.RECORD, OutputFiles.REPORTS).save(run);
  }
}
