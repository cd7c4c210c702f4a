package dev.shardbench.reports.text;

import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.RatioHistory;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The words for how ratios moved over past runs. */
public final class HistoryWording {
  private HistoryWording() {}

  public static String title(RatioHistory history) {
    Comparison latest = history.latest();
    String pair = String.join(" vs ", latest.pair());
    return Wording.subject(latest) + Wording.at(latest.experiment()) + ": " + pair;
  }

  public static String sentence(RatioHistory.Move move) {
    String when =
        move.drift()
            ? "drifted between runs " + (move.first() + 1) + " and " + (move.last() + 1)
            : "stepped at run " + (move.last() + 1);
    String subject = move.history().latest().experiment().name() + ", " + title(move.history());
    String ends = " from " + Numbers.times(move.before()) + " to " + Numbers.times(move.after());
    String size = Numbers.change(move.ratio()) + (move.isWorse() ? ", worse" : ", better");
    String where =
        move.changes().isEmpty() ? "" : ", where " + Wording.list(move.changes()) + " changed";
    return subject + " " + when + ends + " (" + size + ")" + where + ".";
  }

  /** What to say where no ratio moved. */
  public static String stillness(List<RatioHistory> all) {
    long series = RatioHistory.series(all);
    String ratios = Numbers.count((double) series, "ratio");
    return series == 0
        ? "No ratio has two full runs yet, so nothing can be said of a change."
        : "No step or drift was found in " + ratios + " with two full runs or more.";
  }

  /** A sentence for each run that was not the same experiment as the one before it. */
  public static List<String> changes(List<RatioHistory> all) {
    Map<String, Set<String>> changes = new LinkedHashMap<>();
    for (RatioHistory history : all) {
      String name = history.latest().experiment().name();
      for (Map.Entry<Integer, List<String>> run : history.changes().entrySet()) {
        String where = "The experiment " + name + " changed at run " + (run.getKey() + 1);
        changes.computeIfAbsent(where, any -> new LinkedHashSet<>()).addAll(run.getValue());
      }
    }
    changes.values().removeIf(Set::isEmpty);
    return changes.entrySet().stream()
        .map(each -> each.getKey() + ": " + Wording.list(List.copyOf(each.getValue())) + ".")
        .toList();
  }
}
