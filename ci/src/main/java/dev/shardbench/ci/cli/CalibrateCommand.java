package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.ci.gate.Calibrator;
import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.Report;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.text.CalibrationSummary;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.Calibration;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.RunOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "calibrate",
    description = "Measures a gate's false alarms and detections on this machine.")
final class CalibrateCommand implements Callable<Integer> {
  private static final int DEFAULT_FEW_VALUES = 2;

  @Mixin private final Console console = new Console();
  @Mixin private final CommonOptions common = new CommonOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "EXPERIMENT",
      description = "Default: the built-in 'calibration'.")
  private String name = "calibration";

  @Option(names = "--variant", paramLabel = "V", description = "Default: the first.")
  private @Nullable String variant;

  @Option(names = "--request", paramLabel = "R", description = "Default: all of the variant's.")
  private @Nullable String request;

  @Option(
      names = "--identical",
      paramLabel = "N",
      description = "Gates between identical variants. Default: 10.")
  private int identical = 10;

  @Option(
      names = "--slowdowns",
      paramLabel = "PERCENT",
      split = ",",
      defaultValue = "10,20",
      description = "The slowdowns to plant. Default: 10,20.")
  private List<Integer> slowdowns = new ArrayList<>();

  @Option(
      names = "--planted",
      paramLabel = "N",
      description = "Gates for each slowdown. Default: 3.")
  private int planted = 3;

  @Option(
      names = "--few-values",
      paramLabel = "N",
      description =
          "Further gates for each slowdown, in which a few parameter values bear all of it. Default: 2, if a request has parameters.")
  private @Nullable Integer fewValues;

  @Option(
      names = "--noisy",
      description = "Runs a neighbour process that burns every core in random bursts.")
  private boolean noisy;

  @Override
  public Integer call() throws IOException {
    int few = requireNonNullElse(fewValues, 0);
    if (IntStream.of(identical, planted, few).anyMatch(gates -> gates < 0 || gates > 10_000)
        || identical + planted + few == 0) {
      throw new ExperimentException(
          "--identical, --planted and --few-values take numbers from 0 to 10,000, and not all 0");
    }
    if (slowdowns.stream().anyMatch(percent -> percent < 1 || percent > 100)) {
      throw new ExperimentException("--slowdowns takes percentages from 1 to 100");
    }

    RunOptions options = common.options(false);
    ExperimentFile file = common.files(List.of(name), false).get(0);
    Experiment experiment = file.parse(options.quick()).get(0).narrowedTo(variant, request);
    if (fewValues == null
        && planted > 0
        && experiment.requests().stream().anyMatch(each -> !each.parameters().isEmpty())) {
      few = DEFAULT_FEW_VALUES;
    }
    Map<Calibration.Slowdown, Integer> gates = new LinkedHashMap<>();
    gates.put(new Calibration.Slowdown(0, false), identical);
    for (int percent : slowdowns) {
      gates.put(new Calibration.Slowdown(percent / 100.0, false), planted);
      gates.put(new Calibration.Slowdown(percent / 100.0, true), few);
    }
    OutputFolder folder = common.folder(console, OutputFiles.CALIBRATION);

    Calibrator.Result result = new Calibrator(gates, noisy, options, console).run(experiment);
    if (!result.calibration().gates().isEmpty()) {
      CalibrationSummary summary =
          new CalibrationSummary(result.calibration(), result.run(), noisy);
      console.result(summary.console());
      console.result("Report: " + summary.write(folder.claim()).toAbsolutePath().normalize());
    }
    Failure failure = result.run().experiments().get(0).failure();
    result.run().leftovers().forEach(each -> console.remark(Wording.leftover(each)));
    if (failure == null) {
      return result.run().leftovers().isEmpty() ? 0 : Shardbench.BAD_INPUT;
    }
    console.remark(failure.message());
    console.traces(result.run());
    return Report.of(result.run()).exitStatus();
  }
}
