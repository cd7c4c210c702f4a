package dev.shardbench.ci.cli;

import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.yaml.Draft;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.experiment.yaml.Suite;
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
  @Mixin private final FileOptions reading = new FileOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description = "Writes this suite's files instead.")
  private @Nullable String suite;

  @Option(
      names = "--data",
      paramLabel = "FILE",
      description = "Writes an experiment on this data file, with its inferred mapping.")
  private @Nullable Path data;

  @Option(names = "--query", paramLabel = "FILE", description = "A search body to run on the data.")
  private @Nullable Path query;

  @Option(
      names = "--mappings",
      paramLabel = "FILE",
      description = "The data's mapping or a part of it, also as GET index/_mapping prints it.")
  private @Nullable Path mappings;

  @Option(names = "--out", paramLabel = "DIR", description = "Where the files go. Default: here.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    List<ExperimentFile> files = files();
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

  private List<ExperimentFile> files() throws IOException {
    if (data == null) {
      if (query != null || mappings != null || reading.anyGiven()) {
        throw new ExperimentException("These options describe a data file: name it with --data");
      }
      return suite == null ? List.of(Suite.starter()) : Suite.builtIn(suite);
    }
    if (suite != null) {
      throw new ExperimentException("Give a suite or --data, not both");
    }
    return List.of(new Draft(reading.origin(data), reading.id(), mappings, query).in(out));
  }
}
