package dev.shardbench.ci.cli;

import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.ExperimentTimes;
import dev.shardbench.reports.verdict.JudgedAdvice;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.workloads.advise.AdvisedFiles;
import dev.shardbench.workloads.advise.Advisor;
import dev.shardbench.workloads.advise.rules.Rule;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "advise",
    description =
        "Finds the changes that make an experiment's searches faster, with the same answers.",
    customSynopsis =
        "shardbench advise FILE [--only KIND...] [--by FIELD...] [--shards N...] [OPTIONS]")
final class AdviseCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();
  @Mixin private final CommonOptions common = new CommonOptions();

  @Parameters(
      paramLabel = "FILE",
      description = "An experiment. Its first variant is the one to beat.")
  private String file = "";

  @Option(
      names = "--only",
      arity = "1..*",
      split = ",",
      paramLabel = "KIND",
      description =
          "Some of rewrites, mappings, settings and layouts. Default: all, or layouts with --by or --shards.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--by",
      arity = "1..*",
      split = ",",
      paramLabel = "FIELD",
      description =
          "The fields to try as the routing key. Default: those that the searches filter on.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--shards",
      arity = "1..*",
      split = ",",
      paramLabel = "N",
      description = "The shard counts to try. Default: those that suit the size.")
  private List<Integer> shards = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    if (shards.stream().anyMatch(count -> count < 1 || count > Layout.MAX_SHARDS)) {
      throw new ExperimentException("--shards takes numbers from 1 to " + Layout.MAX_SHARDS);
    }
    RunOptions options = common.options(false);
    Advisor advisor =
        new Advisor(kinds(), keys, shards, new Settling(null)::states, ExperimentTimes::of);
    List<ExperimentFile> files = common.files(List.of(file), false);
    if (files.size() > 1) {
      throw new ExperimentException(file + " has several experiments, and advise takes one");
    }
    YamlDocument document = files.get(0).document();
    Experiment today = advisor.today(files.get(0).parse(document, options.quick()).get(0));
    OutputFolder folder =
        common.folder(console, OutputFiles.RECORD, OutputFiles.REPORTS, OutputFiles.ADVICE);
    RunRecord run =
        new Runner(options, console, folder::saveSoFar).run(List.of(List.of(today)), advisor);
    int status = folder.save(run);
    JudgedRun judged = JudgedRun.of(run);
    JudgedAdvice advice = JudgedAdvice.of(judged, judged.experiments().get(0)).orElse(null);
    if (advice != null) {
      OutputFiles.ADVICE.removeFrom(folder.claim());
      AdvisedFiles advised =
          advice.best().flatMap(best -> advisor.filesOf(best.variant().name())).orElse(null);
      if (advised != null) {
        advised.write(files.get(0), document, folder.claim());
        console.result("Beside it: advised.yaml and advised-index.json");
      }
    }
    return status;
  }

  private Set<Rule.Kind> kinds() {
    boolean layouts = !keys.isEmpty() || !shards.isEmpty();
    if (only.isEmpty()) {
      return layouts ? Set.of(Rule.Kind.LAYOUTS) : EnumSet.allOf(Rule.Kind.class);
    }
    List<String> words =
        Stream.of(Rule.Kind.values()).map(kind -> kind.name().toLowerCase(Locale.ROOT)).toList();
    Set<Rule.Kind> kinds = EnumSet.noneOf(Rule.Kind.class);
    for (String word : only) {
      if (!words.contains(word)) {
        throw new ExperimentException("--only: " + ConfigNode.unknown("kind", word, words));
      }
      kinds.add(Rule.Kind.valueOf(word.toUpperCase(Locale.ROOT)));
    }
    if (layouts && !kinds.contains(Rule.Kind.LAYOUTS)) {
      throw new ExperimentException("--by and --shards need layouts in --only");
    }
    return kinds;
  }
}
