package dev.shardbench.ci.cli;

import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.experiment.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a commented experiment file to start from.")
final class InitCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description = "Writes this suite's files instead.")
  private @Nullable String suite;

  @Option(names = "--out", paramLabel = "DIR", description = "Where the files go. Default: here.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    List<ExperimentFile> files = suite == null ? List.of(Suite.starter()) : Suite.builtIn(suite);
    for (ExperimentFile file : files) {
      if (Files.exists(out.resolve(file.label()))) {
        throw new IOException(
            out.resolve(file.label()) + " exists already, so nothing was written");
      }
    }
    for (ExperimentFile file : files) {
      Path path = out.resolve(file.label());
      AtomicFile.write(path, file.text());
      console.result("Wrote " + path + ". Run it with: shardbench run " + path);
    }
    return 0;
  }
}
