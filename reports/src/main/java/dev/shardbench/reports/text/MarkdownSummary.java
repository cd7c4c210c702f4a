package dev.shardbench.reports.text;

import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The results as Markdown, fit for a pull request: see {@link Redaction}. */
public final class MarkdownSummary {
  private static final int MAX_UNFOLDED_ROWS = 12;

  /** GitHub takes 65,536 characters in a comment, so tables are cut until the text fits. */
  private static final int MAX_COMMENT_LENGTH = 65_000;

  private final MarkdownBuilder out;

  private MarkdownSummary(int maxRows) {
    out = new MarkdownBuilder(maxRows);
  }

  public static String of(JudgedRun whole) {
    JudgedRun judged = JudgedRun.of(Redaction.of(whole.run()));
    for (int maxRows = 1024; ; maxRows /= 2) {
      String text = of(judged, maxRows);
      if (text.length() <= MAX_COMMENT_LENGTH || maxRows == 0) {
        return text;
      }
    }
  }

  private static String of(JudgedRun judged, int maxRows) {
    MarkdownSummary summary = new MarkdownSummary(maxRows);
    RunRecord run = judged.run();
    summary.out.paragraph("# ", "Shardbench results");
    boolean timed = judged.timed();
    if (timed && run.quick()) {
      summary.out.paragraph("> ", Wording.QUICK);
    }
    summary.out.paragraph(
        "", Wording.join(". ", Wording.tally(judged.comparisons()), Wording.status(judged)));
    run.leftovers().forEach(each -> summary.out.paragraph("**Problem:** ", Wording.leftover(each)));
    summary.out.table(GateWording.HEAD, GateWording.rows(judged));
    summary.out.list(GateWording.notes(judged));
    for (JudgedExperiment experiment : judged.experiments()) {
      if (timed || !KeyFindings.faults(experiment).isEmpty()) {
        summary.experiment(judged, experiment);
      }
    }
    summary.out.paragraph("## ", "The run");

    summary.out.list(
        List.of(
            timed ? MethodWording.confidence(judged) : "Nothing was timed.",
            "Shardbench " + run.shardbench() + ", seed " + run.seed() + ", " + run.started(),
            Wording.machine(run),
            "Command: " + run.command()));
    return summary.out.toString();
  }

  private void experiment(JudgedRun judged, JudgedExperiment experiment) {
    out.paragraph("## ", experiment.first().title());
    List<String> faults =
        KeyFindings.faults(experiment).stream().map(KeyFindings.Fault::message).toList();
    out.first(faults).forEach(fault -> out.paragraph("**Problem:** ", fault));
    for (Decision decision : judged.decisions(experiment)) {
      out.paragraph("**Decision:** ", DecisionWording.sentence(judged, decision));
      if (!decision.candidates().isEmpty()) {
        for (DecisionTable table : DecisionTable.all(decision)) {
          out.paragraph("", table.caption());
          out.table(table.head(), table.rows());
        }
      }
      out.list(SizeWording.notes(decision));
    }
    for (Projection each : experiment.projections()) {
      if (!SizeWording.sizingRows(each).isEmpty()) {
        out.paragraph("", SizeWording.sizingHeading(each));
        out.table(SizeWording.SIZING_HEAD, SizeWording.sizingRows(each));
      }
    }
    AdviceWording.of(judged, experiment).ifPresent(this::advice);
    out.list(
        KeyFindings.headlines(judged, experiment).stream().map(MarkdownSummary::headline).toList());
    out.table(TimeRanking.HEAD, TimeRanking.rows(experiment));
    List<SummaryRow> rows = SummaryRow.all(experiment);
    String value = MetricWording.valueHeading(experiment);
    List<String> head =
        List.of("Request", "Variant", "Baseline", "System", value, "Baseline's", "Result", "Why");
    Runnable results = () -> out.table(head, rows.stream().map(SummaryRow::cells).toList());
    if (rows.size() > MAX_UNFOLDED_ROWS) {
      out.folded("All " + rows.size() + " results", results);
    } else {
      results.run();
    }
    out.list(Footnotes.of(experiment).lines());
    out.table(MeasurementTable.WIDE_HEAD, MeasurementTable.wideRows(experiment));
    List<List<String>> expectations = new ArrayList<>();
    for (CheckedExpectation each : experiment.expectations()) {
      String expected = ExpectationWording.expected(each);
      expectations.add(List.of(expected, ExpectationWording.observed(each), each.result().word()));
    }
    out.table(List.of("Expectation", "Seen", "Result"), expectations);
    out.list(KeyFindings.notes(experiment));
    List<String> conditions = new ArrayList<>(ConditionWording.lines(experiment));
    conditions.addAll(MethodWording.coverage(experiment));
    out.folded("Conditions", () -> out.list(conditions));
  }

  /** Without the diffs, which may hold values. */
  private void advice(AdviceWording advice) {
    out.paragraph("", advice.headline());
    out.table(advice.changes().head(), advice.changes().rows());
    out.list(
        AdviceWording.details(advice.judged().changes()).stream()
            .map(each -> each.heading() + ": " + each.notes().get(0))
            .toList());
    out.paragraph("", advice.heading());
    out.code(advice.calls());
    out.list(advice.judged().advice().limits());
    Stream.concat(Stream.of(advice.apart()), advice.others().stream())
        .filter(table -> !table.rows().isEmpty())
        .forEach(table -> out.folded(table.caption(), () -> out.table(table.head(), table.rows())));
  }

  private static String headline(Comparison comparison) {
    String claim = Wording.sentence(comparison) + ", on " + Wording.systems(comparison);
    String caveats = String.join("; ", Reasons.caveats(comparison));
    return Wording.join(
        ". ", claim, Wording.join("; ", Reasons.underHeadline(comparison), caveats));
  }
}
