package dev.shardbench.ci.cli;

import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.workloads.advise.Advisor;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "advise",
    description =
        "Finds the routing key and the number of shards that suit an experiment's searches best.",
    customSynopsis = "shardbench advise FILE --by FIELD... --shards N... [OPTIONS]")
final class AdviseCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();
  @Mixin private final CommonOptions common = new CommonOptions();

  @Parameters(
      paramLabel = "FILE",
      description = "An experiment. Its first variant is the layout to beat.")
  private String file = "";

  @Option(
      names = "--by",
      required = true,
      arity = "1..*",
      split = ",",
      paramLabel = "FIELD",
      description = "The fields to try as the routing key.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--shards",
      required = true,
      arity = "1..*",
      split = ",",
      paramLabel = "N",
      description = "The shard counts to try.")
  private List<Integer> shards = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    if (shards.stream().anyMatch(count -> count < 1 || count > Layout.MAX_SHARDS)) {
      throw new ExperimentException("--shards takes numbers from 1 to " + Layout.MAX_SHARDS);
    }
    RunOptions options = common.options(false);
    List<List<Experiment>> sweeps =
        ExperimentFile.parseAll(common.files(List.of(file), false), options.quick());
    if (sweeps.size() > 1) {
      throw new ExperimentException(file + " has several experiments, and advise takes one");
    }
    Advisor advisor =
        new Advisor(keys, shards, new Settling(null)::states, run -> JudgedRun.of(run).totals());
    Experiment today = advisor.today(sweeps.get(0).get(0));
    OutputFolder folder = common.folder(console, OutputFiles.RECORD, OutputFiles.REPORTS);
    return folder.save(
        new Runner(options, console, folder::saveSoFar).run(List.of(List.of(today)), advisor));
  }
}
