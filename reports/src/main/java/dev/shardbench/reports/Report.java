package dev.shardbench.reports;

import dev.shardbench.reports.chart.Charts;
import dev.shardbench.reports.html.ReportPage;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.HistogramLogs;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.text.JUnitXml;
import dev.shardbench.reports.text.JsonSummary;
import dev.shardbench.reports.text.MarkdownSummary;
import dev.shardbench.reports.text.ShortSummary;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Path;

/** The verdicts of a run, in every output format. */
public record Report(JudgedRun judged) {

  public static Report of(RunRecord run) {
    return new Report(JudgedRun.of(run));
  }

  /**
   * Writes report.html, summary.md, summary.json and junit.xml, and under load the histogram logs.
   * Returns the path of the page. A failure's message is fit to show to a user.
   */
  public Path write(Path folder) throws IOException {
    Path page = folder.resolve("report.html");
    AtomicFile.write(folder.resolve("summary.json"), JsonSummary.of(judged));
    AtomicFile.write(folder.resolve("summary.md"), MarkdownSummary.of(judged));
    AtomicFile.write(folder.resolve("junit.xml"), JUnitXml.of(judged));
    HistogramLogs.write(judged.run(), folder.resolve(OutputFiles.HISTOGRAMS));
    AtomicFile.write(page, ReportPage.render(judged, Charts.canDraw()));
    return page;
  }

  /** Lines for a terminal. They hold no control characters, but are not all ASCII. */
  public String console() {
    return ConsoleSummary.of(judged);
  }

  /** Those that fit one screen. */
  public String screen() {
    return ShortSummary.of(judged);
  }

  public int exitStatus() {
    return judged.status().code();
  }
}
