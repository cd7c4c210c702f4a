package dev.shardbench.reports.text;

import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.TimeChange;
import java.util.List;

/** The table of weighted requests, by the total time that each gains or loses. */
public final class TimeRanking {
  public static final String TITLE = "Time gained or lost";
  public static final List<String> HEAD =
      List.of(
          "Request",
          "Variant",
          "Baseline",
          "Calls",
          "Baseline's total",
          "Change",
          "Interval",
          "Verdict");

  private TimeRanking() {}

  public static List<List<String>> rows(JudgedExperiment experiment) {
    return TimeChange.ranked(experiment).stream().map(TimeRanking::row).toList();
  }

  private static List<String> row(TimeChange change) {
    Comparison comparison = change.comparison();
    return List.of(
        Wording.request(comparison.variant()),
        comparison.variant().name(),
        comparison.baseline().name(),
        Numbers.exact(change.weight()),
        Numbers.time(change.baselineNanos()),
        signed(change.nanos()),
        Wording.tooWide(change.interval())
            ? Wording.TOO_WIDE
            : signed(change.nanosAt(change.interval().low()))
                + " to "
                + signed(change.nanosAt(change.interval().high())),
        comparison.outcome().word());
  }

  private static String signed(double nanos) {
    return (nanos < 0 ? "−" : "+") + Numbers.time(Math.abs(nanos));
  }
}
