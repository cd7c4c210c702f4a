package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Projection;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;

/** All results as lines for a terminal. */
public final class ConsoleSummary {
  private static final int MAX_CODE_LINES = 8;

  private final StringBuilder out = new StringBuilder();

  private ConsoleSummary() {}

  public static String of(JudgedRun judged) {
    ConsoleSummary summary = new ConsoleSummary();
    boolean timed = judged.timed();
    for (JudgedExperiment experiment : judged.experiments()) {
      if (timed) {
        summary.times(judged, experiment);
        AdviceWording.of(judged, experiment).ifPresent(advice -> summary.advice(judged, advice));
      }
      summary.faults(experiment);
    }
    for (List<String> row : GateWording.rows(judged)) {
      summary.line(Wording.heading(row.get(0)) + ": " + row.get(1));
      summary.line("    " + row.get(2));
    }
    GateWording.notes(judged).forEach(summary::line);
    judged.run().leftovers().forEach(each -> summary.line("! " + Wording.leftover(each)));
    if (timed && judged.run().quick()) {
      summary.line(Wording.QUICK);
    }
    String tally = Wording.tally(judged.comparisons());
    summary.line(Wording.join(". ", tally, Wording.status(judged)));
    return summary.out.toString();
  }

  private void times(JudgedRun judged, JudgedExperiment experiment) {
    line(experiment.first().title());
    line("");
    judged.decisions(experiment).forEach(decision -> decision(judged, decision));
    for (Projection each : experiment.projections()) {
      if (!SizeWording.sizingRows(each).isEmpty()) {
        line("  " + SizeWording.sizingHeading(each));
        aligned(SizeWording.SIZING_HEAD, SizeWording.sizingRows(each), column -> column > 0);
      }
    }
    ConditionWording.lines(experiment).forEach(conditions -> line("  " + conditions));
    KeyFindings.notes(experiment).forEach(note -> line("  Note: " + note));
    line("");
    table(experiment);
    measurements(MeasurementTable.rows(experiment));
    ranking(TimeRanking.rows(experiment));
    for (Comparison headline : KeyFindings.headlines(judged, experiment)) {
      String sentence =
          Wording.join("; ", Wording.sentence(headline), Wording.overlap(headline.answers()));
      line("  " + sentence + " [" + Wording.systems(headline) + "]");
    }
    for (CheckedExpectation checked : experiment.expectations()) {
      if (checked.result() == CheckedExpectation.Result.UNDECIDED) {
        line("  " + ExpectationWording.undecided(checked));
      }
    }
    line("");
  }

  private void decision(JudgedRun judged, Decision decision) {

    line("  " + DecisionWording.sentence(judged, decision));
    line("");
    if (!decision.candidates().isEmpty()) {
      for (DecisionTable table : DecisionTable.all(decision)) {
        if (!table.caption().isEmpty()) {
          line("  " + table.caption());
        }
        aligned(table.head(), table.rows(), table::isNumeric);
      }
    }
    SizeWording.notes(decision).forEach(note -> line("  " + note));
  }

  private void aligned(List<String> head, List<List<String>> rows, IntPredicate numeric) {
    ConsoleTable.align(head, rows, numeric).forEach(row -> line("  " + row));
    line("");
  }

  /** An advised run ends with its decision, where that is still on the screen. */
  private void advice(JudgedRun judged, AdviceWording advice) {
    advice.others().forEach(this::table);
    table(advice.apart());
    AdviceWording.details(advice.judged().advice().apart()).forEach(this::detail);
    AdviceWording.details(advice.judged().changes()).forEach(this::detail);
    line("  " + advice.heading());
    advice.calls().lines().forEach(call -> line("    " + call));
    advice.judged().advice().limits().forEach(note -> line("  " + note));
    line("");
    decision(judged, advice.judged().decision());
    table(advice.changes());
    line("  " + advice.headline());
    line("");
  }

  private void table(AdviceWording.Table table) {
    if (!table.rows().isEmpty()) {
      line("  " + table.caption() + ":");
      aligned(table.head(), table.rows(), table.numeric());
    }
  }

  /** The report has the whole of a long diff. */
  private void detail(AdviceWording.Detail change) {
    line("  " + change.heading());
    change.notes().forEach(note -> line("    " + note));
    change.code().stream().limit(MAX_CODE_LINES).forEach(this::detail);
    detail(change.code().size() > MAX_CODE_LINES ? "…" : "");
    line("");
  }

  private void faults(JudgedExperiment experiment) {
    for (KeyFindings.Fault fault : KeyFindings.faults(experiment)) {
      fault.message().lines().forEach(line -> line("  ! " + line));
      for (Difference each : fault.differences()) {
        detail(each.path() + ": baseline " + each.baseline() + ", variant " + each.variant());
      }
    }
  }

  private void table(JudgedExperiment experiment) {
    List<SummaryRow> rows = SummaryRow.all(experiment);
    if (rows.isEmpty()) {
      return;
    }
    String value = MetricWording.valueHeading(experiment);
    List<String> head = List.of("Request", "Variant", "Baseline", value, "Baseline's", "Result");
    List<List<String>> cells = rows.stream().map(SummaryRow::consoleCells).toList();
    Iterator<String> lines =
        ConsoleTable.align(head, cells, column -> column == 3 || column == 4).iterator();
    line("  " + lines.next());
    for (SummaryRow row : rows) {
      line("  " + lines.next());
      detail(row.beside());
      detail(row.why());
    }
    Footnotes.of(experiment).lines().forEach(note -> line("  " + note));
    line("");
  }

  private void measurements(List<MeasurementTable.Row> rows) {
    if (rows.isEmpty()) {
      return;
    }
    List<List<String>> cells = rows.stream().map(MeasurementTable.Row::cells).toList();
    Iterator<String> lines =
        ConsoleTable.align(MeasurementTable.HEAD, cells, column -> column >= 2).iterator();
    line("  " + lines.next());
    for (MeasurementTable.Row row : rows) {
      line("  " + lines.next());
      detail(row.more());
    }
    line("");
  }

  private void ranking(List<List<String>> rows) {
    if (!rows.isEmpty()) {
      line("  " + TimeRanking.TITLE + ", the largest loss first:");
      aligned(TimeRanking.HEAD, rows, column -> column >= 3 && column <= 5);
    }
  }

  private void detail(String text) {
    if (!text.isEmpty()) {
      line("      " + text);
    }
  }

  private void line(String text) {
    out.append(Escaping.oneLine(text).stripTrailing()).append('\n');
  }
}
