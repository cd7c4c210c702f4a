package dev.shardbench.ci.cli;

import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.SkewReport;
import dev.shardbench.workloads.skew.Formula;
import dev.shardbench.workloads.skew.Skew;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "skew",
    description =
        "Predicts the documents on each shard for candidate routing keys, with no cluster.",
    customSynopsis = "shardbench skew FILE --by FIELD... --shards N... [OPTIONS]")
final class SkewCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();
  @Mixin private final FileOptions reading = new FileOptions();

  @Parameters(paramLabel = "FILE", description = "A data file.")
  private Path file = Path.of("");

  @Option(
      names = "--by",
      required = true,
      arity = "1..*",
      paramLabel = "FIELD",
      description = "The fields to try as the routing key.")
  private List<String> fields = new ArrayList<>();

  @Option(
      names = "--shards",
      required = true,
      arity = "1..*",
      split = ",",
      paramLabel = "N",
      description = "The shard counts to try.")
  private List<Integer> shards = new ArrayList<>();

  @Option(
      names = "--partition-size",
      arity = "1..*",
      split = ",",
      defaultValue = "1",
      paramLabel = "P",
      description = "The values of routing_partition_size to try. Default: 1.")
  private List<Integer> partitionSizes = new ArrayList<>();

  @Option(
      names = "--formula",
      arity = "1..*",
      split = ",",
      defaultValue = "scaled",
      paramLabel = "F",
      description =
          "scaled (Elasticsearch 7.0 to 9.3; the default), modulo (9.4 and later), or both.")
  private List<Formula> formulas = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where skew.html and skew.json go. Default: shardbench-out/skew.")
  private Path out = Path.of("shardbench-out", "skew");

  @Override
  public Integer call() throws IOException {
    OutputFolder folder = OutputFolder.named(out, console, OutputFiles.SKEW);
    Skew skew = new Skew(fields, shards, partitionSizes, formulas);
    SkewReport report = new SkewReport(skew.forecast(reading.origin(file), reading.id()));
    console.result(report.console());
    console.result("Chart: " + report.write(folder.claim()).toAbsolutePath().normalize());
    return 0;
  }
}
