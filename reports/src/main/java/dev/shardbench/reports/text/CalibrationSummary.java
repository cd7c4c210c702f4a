package dev.shardbench.reports.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.Calibration;
import dev.shardbench.reports.verdict.ComparisonSide;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A calibration in every output format.
 *
 * @param run the record of the last gate, which names the request, its conditions and the machine
 * @param noisy whether a background process was keeping a core busy
 */
public record CalibrationSummary(Calibration calibration, RunRecord run, boolean noisy) {
  private static final int MIN_ROUNDS = 10;
  private static final List<String> HEAD =
      List.of(
          "Planted",
          "Gates failed",
          "Rate (95% interval)",
          "Second stages",
          "Measured",
          "Each took",
          "Rounds needed");

  public String console() {
    List<List<String>> rows = Stream.concat(Stream.of(HEAD), rows().stream()).toList();
    return Stream.of(
            conditions(),
            List.of(""),
            ConsoleTable.align(rows, column -> column > 0),
            List.of(""),
            advice())
        .flatMap(List::stream)
        .map(Escaping::oneLine)
        .collect(Collectors.joining("\n"));
  }

  /** Writes calibration.md and calibration.json, and returns the path of the first. */
  public Path write(Path folder) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode json = mapper.valueToTree(calibration);
    json.put("noisy", noisy)
        .put("deviation", calibration.deviation())
        .put("recommendedRounds", recommended().stream().boxed().findFirst().orElse(null));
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
    ComparisonSide base = ComparisonSide.all(experiment).get(0);
    return List.of(
        String.format(
            Locale.ROOT,
            "%s: %s, %s a call",
            experiment.name(),
            base.request(),
            Numbers.value(base, Metric.TIME)),
        base.variantRun().system() + " · " + Wording.conditions(experiment, base.variantRun()),
        Wording.machine(run) + (noisy ? ", beside a process that burns one core in bursts" : ""),
        String.format(
            Locale.ROOT,
            "Gates of %s rounds, then %s, with a margin of %s",
            calibration.rounds(),
            2 * calibration.rounds(),
            Numbers.percent(calibration.margin())));
  }

  private List<List<String>> rows() {
    return calibration.rates().stream().map(CalibrationSummary::row).toList();
  }

  private static List<String> row(Calibration.Rate rate) {
    String interval = Numbers.share(rate.low()) + " to " + Numbers.share(rate.high());
    return List.of(
        rate.planted() == 0 ? "nothing" : "+" + Numbers.percent(rate.planted()),
        rate.failed() + " of " + rate.gates(),
        Numbers.share((double) rate.failed() / rate.gates()) + " (" + interval + ")",
        Integer.toString(rate.secondStages()),
        Numbers.change(rate.ratio()),
        Numbers.time(rate.meanSeconds() * 1e9),
        Objects.toString(rate.roundsNeeded(), Numbers.NONE));
  }

  private List<String> advice() {
    String slowdown =
        String.format(
            Locale.ROOT,
            "a slowdown of %s in %s of gates",
            Numbers.percent(2 * calibration.margin()),
            Numbers.share(Calibration.POWER));
    OptionalInt rounds = recommended();
    return Stream.of(
            "A failed gate is a false alarm where nothing was planted, and otherwise a detection.",
            "One round's ratio has a spread of " + Numbers.share(calibration.deviation()) + ".",
            rounds.isPresent()
                ? String.format(
                    Locale.ROOT,
                    "Use --rounds %s, which should catch %s or more.",
                    rounds.getAsInt(),
                    slowdown)
                : String.format(
                    Locale.ROOT,
                    "No practical number of rounds would catch %s. Widen the margin, or find a quieter machine.",
                    slowdown),
            run.quick() ? Wording.QUICK : "")
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private OptionalInt recommended() {
    return calibration.roundsFor(2 * calibration.margin()).stream()
        .map(needed -> Math.max(MIN_ROUNDS, needed))
        .findFirst();
  }
}
