package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.TimeChange;
import java.util.List;
import java.util.function.DoubleFunction;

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
    List<TimeChange> ranked = TimeChange.ranked(experiment);
    DoubleFunction<String> time =
        Numbers.inOneUnit(
            ranked.stream().mapToDouble(TimeChange::baselineNanos), Metric.Unit.NANOSECONDS);
    return ranked.stream().map(change -> row(change, time)).toList();
  }

  private static List<String> row(TimeChange change, DoubleFunction<String> time) {
    DoubleFunction<String> signed = nanos -> (nanos < 0 ? "−" : "+") + time.apply(Math.abs(nanos));
    Comparison comparison = change.comparison();
    String low = signed.apply(change.nanosAt(change.interval().low()));
    String high = signed.apply(change.nanosAt(change.interval().high()));
    return List.of(
        Wording.request(comparison.variant()),
        comparison.variant().name(),
        comparison.baseline().name(),
        Numbers.exact(change.weight()),
        time.apply(change.baselineNanos()),
        signed.apply(change.nanos()),
        Wording.tooWide(change.interval()) ? Wording.TOO_WIDE : low + " to " + high,
        comparison.isTooEmpty() ? "not checked" : comparison.outcome().word());
  }
}
