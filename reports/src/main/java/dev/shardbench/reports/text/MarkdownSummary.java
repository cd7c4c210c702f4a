package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Machine;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results as Markdown, fit for a pull request. */
public final class MarkdownSummary {
  private static final int LONGEST_OPEN_TABLE = 12;

  private final StringBuilder out = new StringBuilder();

  private MarkdownSummary() {}

  public static String of(JudgedRun judged) {
    MarkdownSummary summary = new MarkdownSummary();
    RunRecord run = judged.run();
    summary.paragraph("# ", "Shardbench results");
    if (run.quick()) {
      summary.paragraph("> ", Wording.QUICK);
    }
    summary.paragraph(
        "", Wording.join(". ", Wording.tally(judged.comparisons()), Wording.status(judged)));
    judged.experiments().forEach(experiment -> summary.experiment(judged, experiment));
    summary.paragraph("## ", "The run");
    Machine machine = run.machine();
    summary.list(
        List.of(
            Wording.confidence(judged),
            "Shardbench " + run.shardbench() + ", seed " + run.seed() + ", " + run.started(),
            String.join(
                ", ",
                machine.processor(),
                Numbers.count(machine.cores(), "core"),
                Numbers.bytes((double) machine.memoryBytes()),
                machine.system(),
                machine.java()),
            "Command: " + run.command()));
    return summary.out.toString().stripTrailing() + "\n";
  }

  private void experiment(JudgedRun judged, JudgedExperiment experiment) {
    paragraph("## ", experiment.first().title());
    for (Findings.Fault fault : Findings.faults(experiment)) {
      paragraph("**Problem:** ", fault.message());
      table(
          List.of("Where", "Baseline", "Variant"),
          fault.differences().stream()
              .map(each -> List.of(each.path(), each.baseline(), each.variant()))
              .toList());
    }
    list(Findings.headlines(judged, experiment).stream().map(MarkdownSummary::headline).toList());
    List<Row> rows = Row.all(experiment);
    Runnable results =
        () ->
            table(
                List.of(
                    "Request",
                    "Variant",
                    "Baseline",
                    "System",
                    "Time",
                    "Baseline's",
                    "Result",
                    "Why"),
                rows.stream().map(MarkdownSummary::cells).toList());
    if (rows.size() > LONGEST_OPEN_TABLE) {
      folded("All " + rows.size() + " results", results);
    } else {
      results.run();
    }
    list(Footnotes.of(experiment).lines());
    table(
        List.of("Expectation", "Seen", "Result"),
        experiment.expectations().stream()
            .map(e -> List.of(Wording.expected(e), Wording.observed(e), e.result().word()))
            .toList());
    list(Findings.notes(experiment));
    folded(
        "Conditions",
        () ->
            list(
                Stream.concat(
                        Row.conditions(experiment).stream(), Findings.coverage(experiment).stream())
                    .toList()));
  }

  private static String headline(Comparison comparison) {
    return Wording.join(
        ". ",
        Wording.sentence(comparison)
            + ", on "
            + Wording.systems(comparison.variant().setup(), comparison.baseline().setup()),
        Wording.join(
            "; ",
            Reasons.underHeadline(comparison),
            String.join("; ", Reasons.caveats(comparison))));
  }

  private static List<String> cells(Row row) {
    return List.of(
        row.request(),
        row.variant(),
        row.baseline(),
        row.system(),
        row.time(),
        row.baselineTime(),
        row.result(),
        row.why());
  }

  private void folded(String label, Runnable content) {
    out.append("<details><summary>").append(label).append("</summary>\n\n");
    content.run();
    out.append("</details>\n\n");
  }

  private void paragraph(String markup, String text) {
    out.append(markup).append(Escaping.markdown(text)).append("\n\n");
  }

  private void list(List<String> items) {
    items.forEach(item -> out.append("- ").append(Escaping.markdown(item)).append('\n'));
    out.append(items.isEmpty() ? "" : "\n");
  }

  private void table(List<String> head, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      row(head);
      out.append("|---".repeat(head.size())).append("|\n");
      rows.forEach(this::row);
      out.append('\n');
    }
  }

  private void row(List<String> cells) {
    out.append(
        cells.stream().map(Escaping::markdown).collect(Collectors.joining(" | ", "| ", " |\n")));
  }
}
