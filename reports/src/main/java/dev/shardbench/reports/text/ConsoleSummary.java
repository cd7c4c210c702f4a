package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.Arrays;
import java.util.List;

/** The results as lines for a terminal. */
public final class ConsoleSummary {
  private final StringBuilder out = new StringBuilder();

  private ConsoleSummary() {}

  public static String of(JudgedRun judged) {
    ConsoleSummary summary = new ConsoleSummary();
    judged.experiments().forEach(experiment -> summary.experiment(judged, experiment));
    if (judged.run().quick()) {
      summary.line(Wording.QUICK);
    }
    String tally = Wording.tally(judged.comparisons());
    summary.line(Wording.join(". ", tally, Wording.status(judged)));
    return summary.out.toString();
  }

  /** The findings follow the table, where they are still on the screen when the run ends. */
  private void experiment(JudgedRun judged, JudgedExperiment experiment) {
    line(experiment.first().title());
    Row.conditions(experiment).forEach(conditions -> line("  " + conditions));
    Findings.notes(experiment).forEach(note -> line("  Note: " + note));
    line("");
    table(Row.all(experiment), Footnotes.of(experiment));
    for (Comparison headline : Findings.headlines(judged, experiment)) {
      String systems = Wording.systems(headline.variant().setup(), headline.baseline().setup());
      line("  " + Wording.sentence(headline) + " [" + systems + "]");
    }
    for (CheckedExpectation checked : experiment.expectations()) {
      if (checked.result() == CheckedExpectation.Result.UNDECIDED) {
        line("  Undecided: " + Wording.expected(checked) + ": " + Wording.observed(checked));
      }
    }
    for (Findings.Fault fault : Findings.faults(experiment)) {
      fault.message().lines().forEach(line -> line("  ! " + line));
      for (Difference difference : fault.differences()) {
        line(
            "      "
                + difference.path()
                + ": baseline "
                + difference.baseline()
                + ", variant "
                + difference.variant());
      }
    }
    line("");
  }

  private void table(List<Row> rows, Footnotes footnotes) {
    if (rows.isEmpty()) {
      return;
    }
    List<String> head = List.of("Request", "Variant", "Baseline", "Time", "Baseline's", "Result");
    int[] widths = head.stream().mapToInt(String::length).toArray();
    for (Row row : rows) {
      List<String> cells = cells(row);
      Arrays.setAll(widths, column -> Math.max(widths[column], cells.get(column).length()));
    }
    line(aligned(head, widths));
    for (Row row : rows) {
      line(aligned(cells(row), widths));
      if (!row.why().isEmpty()) {
        line("      " + row.why());
      }
    }
    footnotes.lines().forEach(note -> line("  " + note));
    line("");
  }

  private static List<String> cells(Row row) {
    return List.of(
        row.request(), row.variant(), row.baseline(), row.time(), row.baselineTime(), row.result());
  }

  private static String aligned(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      boolean time = column == 3 || column == 4;
      line.append("  ").append(time ? padding + cell : cell + padding);
    }
    return line.toString();
  }

  private void line(String text) {
    out.append(Escaping.oneLine(text).stripTrailing()).append('\n');
  }
}
