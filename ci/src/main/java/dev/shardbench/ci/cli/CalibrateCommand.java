package dev.shardbench.ci.cli;

import dev.shardbench.ci.gate.Calibrator;
import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.text.CalibrationSummary;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.run.RunOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "calibrate",
    description = "Measures a gate's false alarms and detections on this machine.")
final class CalibrateCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();
  @Mixin private final CommonOptions common = new CommonOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "EXPERIMENT",
      description = "Default: the built-in 'calibration'.")
  private String name = "calibration";

  @Option(names = "--variant", paramLabel = "V", description = "Default: the first.")
  private @Nullable String variant;

  @Option(names = "--request", paramLabel = "R", description = "Default: the variant's first.")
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
      defaultValue = "5,10,20",
      description = "The slowdowns to plant. Default: 5,10,20.")
  private List<Integer> slowdowns = new ArrayList<>();

  @Option(
      names = "--planted",
      paramLabel = "N",
      description = "Gates for each slowdown. Default: 5.")
  private int planted = 5;

  @Option(
      names = "--noisy",
      description = "Runs a neighbour process that burns one core in random bursts.")
  private boolean noisy;

  @Override
  public Integer call() throws IOException {
    if (Math.min(identical, planted) < 0
        || Math.max(identical, planted) > 10_000
        || identical + planted == 0) {
      throw new ExperimentException(
          "--identical and --planted take numbers from 0 to 10,000, and not both 0");
    }
    if (slowdowns.stream().anyMatch(percent -> percent < 1 || percent > 100)) {
      throw new ExperimentException("--slowdowns takes percentages from 1 to 100");
    }
    Map<Double, Integer> gatesBySize = new TreeMap<>(Map.of(0.0, identical));
    slowdowns.forEach(percent -> gatesBySize.put(percent / 100.0, planted));
    RunOptions options = common.options(false);
    Experiment experiment =
        common
            .files(List.of(name), false)
            .get(0)
            .parse(options.quick())
            .get(0)
            .narrowedTo(variant, request);
    OutputFolder folder = common.folder(console, OutputFiles.CALIBRATION);

    Calibrator.Result result = new Calibrator(gatesBySize, noisy, options, console).run(experiment);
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
    return failure.kind() == Failure.Kind.REQUESTS ? Shardbench.INVALID_RUN : Shardbench.BAD_INPUT;
  }
}
