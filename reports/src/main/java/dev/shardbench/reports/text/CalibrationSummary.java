package dev.shardbench.reports.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.verdict.Calibration;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A calibration in every output format.
 *
 * @param run the record of the gates, which names the requests, their conditions and the machine
 * @param noisy whether a background process was busy on every core
 */
public record CalibrationSummary(Calibration calibration, RunRecord run, boolean noisy) {

  private static final List<String> HEAD =
      List.of(
          "Planted",
          "Gates failed",
          "Rate (95% interval)",
          "Undecided",
          "Built again",
          "Measured",
          "Each took");

  public String console() {
    List<String> lines = new ArrayList<>(conditions());
    lines.add("");
    lines.addAll(ConsoleTable.align(HEAD, rows(), column -> column > 0));
    lines.add("");
    lines.addAll(advice());
    return Escaping.lines(lines);
  }

  /** Writes calibration.md and calibration.json, and returns the path of the first. */
  public Path write(Path folder) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode json = mapper.valueToTree(calibration);
    json.put("noisy", noisy).put("deviation", calibration.deviation());
    json.set("rates", mapper.valueToTree(calibration.rates()));
    AtomicFile.write(folder.resolve("calibration.json"), json.toPrettyString() + "\n");
    MarkdownBuilder text = new MarkdownBuilder(Integer.MAX_VALUE);
    text.paragraph("# ", "Shardbench calibration");
    text.list(conditions());
    text.table(HEAD, rows());
    text.list(advice());
    Path page = folder.resolve("calibration.md");
    AtomicFile.write(page, text.toString());
    return page;
  }

  private List<String> conditions() {
    ExperimentRun experiment = run.experiments().get(0);
    VariantRun base = experiment.variants().get(0);
    String stopping = MethodWording.stopping(experiment.stopping());
    String margin = ", with a margin of " + Numbers.percent(calibration.margin());
    return List.of(
        JudgedRun.of(run).experiments().get(0).sides().stream()
            .filter(side -> side.name().equals(base.name()))
            .map(side -> side.request() + ", " + Numbers.value(side, Metric.TIME) + " a call")
            .collect(Collectors.joining("; ", experiment.name() + ": ", "")),
        base.system() + " · " + ConditionWording.of(experiment, base),
        Wording.machine(run) + (noisy ? ", beside a process that burns every core in bursts" : ""),
        "Each gate builds both sides' indices afresh, and measures " + stopping + margin);
  }

  private List<List<String>> rows() {
    return calibration.rates().stream().map(CalibrationSummary::row).toList();
  }

  public static String planted(double slowdown, boolean fewValues) {
    return slowdown == 0
        ? "nothing"
        : "+" + Numbers.percent(slowdown) + (fewValues ? " on a few values" : "");
  }

  private static List<String> row(Calibration.Rate rate) {
    String interval = Numbers.share(rate.low()) + " to " + Numbers.share(rate.high());
    return List.of(
        planted(rate.planted(), rate.fewValues()),
        rate.failed() + " of " + rate.gates(),
        Numbers.share((double) rate.failed() / rate.gates()) + " (" + interval + ")",
        Integer.toString(rate.undecided()),
        Integer.toString(rate.loadedAgain()),
        Numbers.change(rate.ratio()),
        Numbers.time(rate.meanSeconds() * 1e9));
  }

  private List<String> advice() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "A failed gate is a false alarm where nothing was planted, and otherwise a detection.");
    lines.add("One round's ratio has a spread of " + Numbers.share(calibration.deviation()) + ".");
    if (calibration.rates().stream()
        .filter(rate -> rate.undecided() > 0)
        .anyMatch(rate -> rate.planted() == 0 || rate.planted() >= 2 * calibration.margin())) {
      lines.add(
          "Clear cases were left undecided. Raise the budget, widen the margin, or find a quieter machine.");
    }
    if (run.quick()) {
      lines.add(Wording.QUICK);
    }
    return lines;
  }
}
