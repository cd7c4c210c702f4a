package dev.shardbench.ci.cli;

import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.experiment.Suite;
import dev.shardbench.workloads.run.DryRun;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs experiments, and writes their verdicts and report.")
final class RunCommand implements Callable<Integer> {
  static final long DEFAULT_SEED = 1;

  private static final DateTimeFormatter FOLDER_NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./=:+-]+");

  @Mixin private final Console console = new Console();
  @Mixin private final ServerOptions servers = new ServerOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE-OR-SUITE",
      description = "Experiment files or built-in suites, apart or joined by commas.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the reports go. Default: a new folder in shardbench-out.")
  private Path out = Path.of("shardbench-out", FOLDER_NAME.format(Instant.now()));

  @Option(names = "--quick", description = "A smoke run at small scale, whose times mean little.")
  private boolean quick;

  @Option(names = "--rounds", paramLabel = "N", description = "Rounds to measure. Default: 10.")
  private @Nullable Integer rounds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds data, parameters and order. Default: 1.")
  private long seed = DEFAULT_SEED;

  @Option(
      names = "--dry-run",
      description = "Lists what would be written and sent, and does none of it.")
  private boolean dryRun;

  @Override
  public Integer call() throws IOException {
    if (rounds != null && rounds < 2) {
      throw new ExperimentException(
          "--rounds must be 2 or more, since an interval needs two samples");
    }
    List<ExperimentFile> files =
        names.stream()
            .flatMap(
                name -> Files.exists(Path.of(name)) ? Stream.of(name) : Stream.of(name.split(",")))
            .flatMap(name -> Suite.resolve(name).stream())
            .map(file -> file.with(servers.choices(dryRun)))
            .toList();
    if (dryRun) {
      console.result(Console.printable(DryRun.describe(files, quick)));
      return 0;
    }
    OutputFolder folder = new OutputFolder(out, console);
    folder.checkWritable();
    RunRecord run =
        Runner.run(files, new RunOptions(seed, quick, rounds, repeatCommand()), console);
    return folder.save(run);
  }

  private String repeatCommand() {
    List<String> words = new ArrayList<>(List.of("shardbench", "run"));
    words.addAll(names);
    if (quick) {
      words.add("--quick");
    }
    if (rounds != null) {
      words.addAll(List.of("--rounds", rounds.toString()));
    }
    words.addAll(servers.words());
    words.addAll(List.of("--seed", Long.toString(seed)));
    return words.stream().map(RunCommand::shellWord).collect(Collectors.joining(" "));
  }

  private static String shellWord(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
