package dev.shardbench.reports.html;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.text.Findings;
import dev.shardbench.reports.text.LoadWording;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.text.Wording;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Side;
import java.util.ArrayList;
import java.util.List;

/** The HTML report: one file, with no script and no request to the network. */
public record Page(JudgedRun judged, boolean charts) {

  /** Without {@code charts} the page keeps its verdicts and tables, and says what to install. */
  public static String render(JudgedRun judged, boolean charts) {
    return Templates.render("page.jte", new Page(judged, charts));
  }

  boolean timed() {
    return judged.timed();
  }

  boolean single() {
    return judged.experiments().size() == 1;
  }

  String title() {
    return single()
        ? judged.experiments().get(0).first().title()
        : "Results of " + Numbers.count(judged.experiments().size(), "experiment");
  }

  /** Anchors are made of positions, never of users' text. */
  String anchor(JudgedExperiment experiment) {
    return "experiment-" + (judged.experiments().indexOf(experiment) + 1);
  }

  String anchor(ExperimentRun point, String request) {
    return "request-"
        + (judged.run().experiments().indexOf(point) + 1)
        + "-"
        + (point.requests().stream().map(RequestRun::name).toList().indexOf(request) + 1);
  }

  static Table differences(Findings.Fault fault) {
    return Table.ofText(
        List.of("Where", "Baseline", "Variant"),
        fault.differences().stream()
            .map(each -> List.of(each.path(), each.baseline(), each.variant()))
            .toList());
  }

  static Table uncompared(JudgedExperiment experiment) {
    List<List<String>> rows = new ArrayList<>();
    for (Side side : Findings.uncompared(experiment)) {
      String saturation = LoadWording.saturation(side).orElse("");
      String time = Wording.join("; ", Numbers.value(side, Metric.TIME), saturation);
      rows.add(
          List.of(
              Wording.request(side),
              side.name(),
              side.setup().system(),
              side.problem().orElse(time)));
    }
    return Table.ofText(List.of("Not compared", "Variant", "System", "Time per call"), rows);
  }
}
