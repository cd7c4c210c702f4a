package dev.shardbench.reports;

import static dev.shardbench.reports.MeasurementBuilder.about;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.html.ReportPage;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.text.MarkdownSummary;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class WeightedReportTest {
  @Test
  void aThousandFailedRequestsFitInAComment() {
    ExperimentBuilder experiment = ExperimentBuilder.experiment();
    for (int i = 0; i < 1000; i++) {
      MeasurementBuilder failed =
          MeasurementBuilder.timed("new")
              .problem(Problem.Kind.FAILED, "HTTP 400 (illegal_argument_exception)");
      experiment
          .request("shop-term-tenant-" + i, MeasurementBuilder.timed("old", 1, 1), failed)
          .weight(2);
    }

    assertThat(MarkdownSummary.of(experiment.judged()))
        .hasSizeLessThan(65_536)
        .contains("**Decision:**")
        .containsPattern("The report has \\d+ more\\.");
  }

  /** The geometric mean of these ratios is below 1, and the total time is above. */
  private final JudgedRun judged =
      ExperimentBuilder.experiment()
          .request("rare", about("old", 100), about("new", 25))
          .weight(1)
          .request("common", about("old", 1), about("new", 2))
          .weight(900)
          .judged();

  @Test
  void theOverallVerdictIsOnTheTotalTime() {
    ComparisonOutcome overall = judged.experiments().get(0).overall().get(0).outcome();

    assertThat(overall.verdict()).isEqualTo(Verdict.SLOWER);
    assertThat(overall.interval().ratio()).isCloseTo(1825 / 1000.0, within(1e-6));
    assertThat(overall.interval().low()).isBetween(1.79, 1.82);
  }

  @Test
  void everyReportRanksTheRequestsByTheTimeLost() {
    for (String report :
        List.of(
            ConsoleSummary.of(judged),
            MarkdownSummary.of(judged),
            ReportPage.render(judged, false))) {
      assertThat(report)
          .containsSubsequence("total", "common", "900", "+900 ms", "rare", "−75.0 ms");
    }
  }
}
