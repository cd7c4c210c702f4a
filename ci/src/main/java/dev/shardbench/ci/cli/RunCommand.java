package dev.shardbench.ci.cli;

import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.DryRun;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs experiments, and writes their verdicts and report.")
final class RunCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();
  @Mixin private final CommonOptions common = new CommonOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE-OR-SUITE",
      description = "Experiment files or built-in suites, apart or joined by commas.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--dry-run",
      description = "Lists what would be written and sent, and does none of it.")
  private boolean dryRun;

  @Option(
      names = "--allow-undecided",
      description = "Gives status 0, and not 4, where an expectation could not be decided.")
  private boolean allowUndecided;

  @Option(
      names = "--profile",
      description = "Adds flame graphs, from untimed calls after the rounds.")
  private boolean profile;

  @Override
  public Integer call() throws IOException {
    RunOptions options = common.options(allowUndecided).withProfile(profile);
    List<List<Experiment>> sweeps =
        ExperimentFile.parseAll(common.files(names, dryRun), options.quick());
    if (dryRun) {
      console.result(Console.printable(DryRun.describe(sweeps, options)));
      return 0;
    }
    OutputFolder folder = common.folder(console, OutputFiles.RECORD, OutputFiles.REPORTS);
    return folder.save(
        new Runner(options, console, folder::saveSoFar)
            .run(sweeps, Runner.Procedure.comparing(new Settling(null)::states)));
  }
}
